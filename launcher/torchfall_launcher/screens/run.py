"""A run: each player at this screen acts, and each view of the world is drawn with its HUD."""

from pathlib import Path

from torchfall.protocol import messages
from torchfall.render.scene import Scene
from torchfall.render.viewport import Box
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.play import views
from torchfall_launcher.play.hud.minimap import draw_minimap
from torchfall_launcher.screens.connected import ConnectedScreen
from torchfall_launcher.screens.seat_play import SeatPlay
from torchfall_launcher.screens.shared_hud import draw_shared_hud
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Rect
from torchfall_launcher.ui.screen import Route, Screen


class RunScreen(ConnectedScreen):
    """The screen of a run. `plays` has its players by place, and `groups` who shares each view."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.plays = {0: SeatPlay(app, app.sofa.first, self._connection, self._client)}
        self.groups: list[list[int]] = []
        self._leaders: list[int] = []
        self._cameras: dict[int, views.SharedCamera] = {}
        self._unprepared: list[Path | None] = []
        self._has_paused = False

    def show(self, seconds: float) -> Screen | Route:
        app, connection = self._app, self._connection
        if self._session.summary:
            connection.close_scene()
            return Route.SUMMARY
        if not self._session.view.complete:  # a spectator is to choose a class
            connection.close_scene()
            return Route.LOBBY
        self._follow_seats()
        if self._unprepared:  # one in each of the first frames, which are calm
            app.audio.prepare(self._unprepared.pop())
        groups, boxes = self._arrange()
        for group in groups:
            for play in group:
                play.act(self._scene_of(group[0]), seconds, group)
        self._pause_if_asked()
        if boxes.spare:
            self._draw_spare(boxes.spare, groups[0][0])
        for group, box in zip(groups, boxes.views, strict=True):
            self._draw_view(group, box, seconds)
        self._play_music(groups[0][0], [self._scene_of(group[0]) for group in groups])
        self._enlarge_the_menu()
        self._draw_state()
        if app.actions.pressed("clip") or any(s.actions.pressed("clip") for s in app.sofa.further):
            connection.save_clip(self.plays[0].name, app.canvas.now)
        return self

    def _follow_seats(self) -> None:
        """A further player is in the picture from when the server has sent it its first room."""
        before, self.plays = self.plays, {0: self.plays[0]}
        for seat in self._app.sofa.further:
            player, play = self._client.further.get(seat.place), before.get(seat.place)
            if player and player.session and player.session.view.complete:
                if not (play and play.seat is seat and play.session is player.session):
                    play = SeatPlay(self._app, seat, self._connection, player)
                self.plays[seat.place] = play

    def _scene_of(self, play: SeatPlay) -> Scene:
        app, scenes, place = self._app, self._connection.scenes, play.seat.place
        if place not in scenes:
            known = self._connection.scene
            art = known.sprite_cache if known else None
            scenes[place] = Scene(app.display, play.session, theme.FEEDBACK, app.audio.play, art)
            self._unprepared += [] if known else scenes[place].reactions.short_sounds()
        if scenes[place].reactions.session is not play.session:
            scenes[place].restart(play.session)
        return scenes[place]

    def _arrange(self) -> tuple[list[list[SeatPlay]], views.Layout]:
        """The first of each group is the one whose scene draws it, and was in its room first."""
        heroes = {place: play.hero for place, play in self.plays.items()}
        self.groups = views.grouped(heroes, self.groups)
        boxes = views.layout([*map(len, self.groups)], self._app.display.size)
        groups = []
        for places, tiles in zip(self.groups, boxes.tiles, strict=True):
            for place, tile in zip(places, tiles, strict=True):
                self.plays[place].seat.tile = tile if len(self.plays) > 1 else None
            group = [self.plays[place] for place in places]
            groups.append(sorted(group, key=lambda each: each.sees_with_another))
        before, self._leaders = self._leaders, [group[0].seat.place for group in groups]
        for place, scene in self._connection.scenes.items() if before != self._leaders else ():
            scene.stage.show(place in self._leaders)
            scene.is_fighting &= place in self._leaders
            if before and place in self._leaders and place not in before:
                scene.restart(self.plays[place].session)
        return groups, boxes

    def _pause_if_asked(self) -> None:
        """A game with nobody at another screen waits for a menu, or for a gamepad."""
        connection, seats = self._connection, self._app.sofa.seats
        asks = connection.solo and any(p.pauses(len(seats) > 1) for p in self.plays.values())
        pauses = asks or (connection.is_local and any(each.is_unplugged for each in seats))
        if self._has_paused != pauses:
            self._has_paused = pauses
            self._client.send(messages.Pause(pauses))

    def _draw_view(self, group: list[SeatPlay], box: Box, seconds: float) -> None:
        (leader, *others), scene, settings = group, self._scene_of(group[0]), self._app.settings
        scene.company, place = [each.hero for each in others], leader.seat.place
        zoom, scene.focus = leader.zoom, leader.camera.focus
        if others:
            room = leader.session.view.room
            camera = self._cameras.setdefault(place, views.SharedCamera())
            area = camera.follow([each.hero for each in group], room and room.serial, seconds)
            zoom = min(zoom, views.zoom_for(area, box, settings.whole_pixels))
            scene.focus = sum(area) / 2
        else:
            self._cameras.pop(place, None)
        is_split = len(self.groups) > 1
        scene.stage.arrange(box, zoom, settings.whole_pixels, fill=is_split)
        leader.draw_world(scene)
        if others:
            draw_shared_hud(self._app, group, scene, box, seconds)
            if is_split:
                canvas = self._app.canvas
                canvas.outline(Rect(*(side / canvas.unit for side in box)), theme.SLATE)
        else:
            with leader.turn(clips=is_split):
                leader.draw_alone(scene, seconds)

    def _play_music(self, leader: SeatPlay, scenes: list[Scene]) -> None:
        audio, view, path_of = self._app.audio, leader.session.view, scenes[0].reactions.sound_path
        assert view.room and view.kit
        if view.kit.music >= 0:
            audio.music(path_of(view.kit.music))
        else:
            room = view.room.data
            audio.music(path_of(room.music), path_of(room.music_layer), room.locked)
        for scene in () if leader.is_paused else scenes:
            for sound, volume in scene.looping_sounds():
                audio.loop(path_of(sound), volume)

    def _draw_spare(self, box: Box, first: SeatPlay) -> None:
        """A quarter that has no view has the whole map."""
        canvas = self._app.canvas
        with canvas.region("spare", box):
            canvas.fill(canvas.whole, theme.NIGHT)
            draw_minimap(canvas, first.session.view, self._scene_of(first).sprite_cache, large=True)

    def _enlarge_the_menu(self) -> None:
        """While the game waits for one player's dialog, that has the whole window."""
        with_dialogs = [each.seat for each in self.plays.values() if each.seat.dialogs]
        if self._has_paused and len(with_dialogs) == 1:
            with_dialogs[0].tile = None

    def _draw_state(self) -> None:
        app, canvas, lobby = self._app, self._app.canvas, self._session.lobby
        is_covered = any(each.dialogs for each in app.sofa.seats)
        if lobby and lobby.waits_for and not is_covered:
            self._draw_wait_for_a_mod(lobby)
        elif lobby and lobby.running and lobby.countdown:
            x, y = canvas.width // 2, canvas.height // 5
            canvas.text(tr("The fight goes on in"), x, y, align=CENTRE)
            canvas.text(str(lobby.countdown), x, y + 14, theme.GOLD, align=CENTRE, scale=4)
        elif lobby and lobby.paused and not self._connection.solo and not is_covered:
            self._draw_pause()
        self.plays[0].draw_figures(self._client, self._connection.scenes.get(0))

    def _draw_wait_for_a_mod(self, lobby: messages.Lobby) -> None:
        mode = self._session.catalog.modes[lobby.mode]
        if lobby.waits_for == "mode":
            words = [tr("The mod that has {mode} is off or has a fault.", mode=plain(mode.name))]
            words += [tr("The run goes on when it is back.")]
        else:
            words = [tr("A mod that the run depends on is off or has a fault.")]
            words += [tr("The run goes on when it is back, or when the host types /resume.")]
        text = joined(" ", words + [tr("It is saved.")] * mode.saved)
        area = self._app.ui.dialog(tr("Waiting for a mod"), 380, 100)
        self._app.canvas.paragraph(text, area.x, area.y, area.width, align=CENTRE, most_lines=4)

    def _draw_pause(self) -> None:
        canvas, members = self._app.canvas, self._session.view.party
        away = [plain(member.name) for member in members if member.away]
        held = away and not any(member.health for member in members)
        text = (
            tr("Waiting for {name} to reconnect", name=away[0])
            if held
            else tr("The host has paused the game")
        )
        if not held and self._session.seat and self._session.seat.admin:
            text = tr("Press {key} and choose Go on", key=self._app.actions.label("menu"))
        area = self._app.ui.dialog(tr("Paused"), 320, 66)
        canvas.text(canvas.font.fitted(text, area.width), area.centre[0], area.y, align=CENTRE)

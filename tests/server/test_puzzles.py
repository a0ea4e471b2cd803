from torchfall.protocol import messages

ACTIONS = {"s": "down", "d": "right", "z": "undo"}


def test_two_clients_solve_a_level_together(lay_table):
    table = lay_table(mode="puzzles")
    ada, ben = table.join("Ada"), table.join("Ben")
    world = table.start()
    ids = [action.id for action in ada.session.catalog.actions]

    def press(client, moves):
        for move in moves:
            client.send(messages.Act(ids.index(f"puzzles:{ACTIONS[move]}"), 0, 0))
            table.tick(4)

    for option in (0, 1):
        menu = table.until(lambda: (now := ada.session.view.menu).serial > option and now)  # noqa: B023
        ada.send(messages.Pick(menu.serial, option))
    table.until(lambda: world.storage("puzzles")["title"] == "Stepping Stone")
    press(ada, "dd")
    press(ben, "z")
    press(ada, "dd")
    x = table.player(ben).x
    table.tick(20, [ben], move_x=100)
    assert table.player(ben).x == x
    press(ben, "sdddddd")
    table.until(lambda: all("Clear!" in [n.text for n in c.session.notices] for c in (ada, ben)))
    assert world.faults.all == []

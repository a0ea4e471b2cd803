---@meta torchfall
-- Torchfall's Lua API, for editors. Generated; the game never runs it.

---@alias Id.things "base:ability_lesson"|"base:adder_tooth"|"base:aim_glint"|"base:alchemist"|"base:amber_comb"|"base:anvil"|"base:any_block"|"base:any_glow"|"base:any_hanging"|"base:any_hazard"|"base:any_lamp"|"base:any_litter"|"base:any_mosaic"|"base:any_motes"|"base:any_pillar"|"base:any_sconce"|"base:any_set_piece"|"base:arc_coil"|"base:armillary"|"base:armillary_weight"|"base:ash_urn"|"base:ashen_king"|"base:banner"|"base:barbers_razor"|"base:bark_buckler"|"base:bark_ring"|"base:barn_owl"|"base:barrel"|"base:bat"|"base:beggars_bowl"|"base:berserker_mask"|"base:bile_pool"|"base:black_sun"|"base:blast_mark"|"base:blink_stone"|"base:blood_altar"|"base:blood_scent_mark"|"base:blowball"|"base:blowpipe"|"base:blunderbuss"|"base:bodkin_point"|"base:bog_mother"|"base:bomb"|"base:bombard"|"base:bone_archer"|"base:bone_heap"|"base:bone_skates"|"base:bonecaller"|"base:bonekin"|"base:bones"|"base:bookcase"|"base:boomerang"|"base:bottomless_pail"|"base:bow"|"base:bramble"|"base:bramble_knot"|"base:brass_orrery"|"base:brazier"|"base:briar_crown"|"base:briars"|"base:brimming_cruet"|"base:bull_totem"|"base:burr_coat"|"base:burrower"|"base:bursting_pod"|"base:caged_star"|"base:caged_sun"|"base:caltrops"|"base:candle_wight"|"base:candles"|"base:carrot_nose"|"base:cave_drips"|"base:chain_stake"|"base:chakram"|"base:chest"|"base:chevrons"|"base:cinder_soles"|"base:cinderling"|"base:cleric"|"base:clipped_yew"|"base:clock_blade"|"base:clover"|"base:coiled_spring"|"base:coin"|"base:coin_sling"|"base:cold_brazier"|"base:comet_tail"|"base:copper_spool"|"base:cornered_mark"|"base:cover_spot"|"base:cracked_monocle"|"base:crate"|"base:crossbow"|"base:crosshair"|"base:crucible"|"base:cuckoo"|"base:cultist"|"base:curator"|"base:cursed_font"|"base:dagger"|"base:dash_lesson"|"base:dead_king"|"base:dead_lamp"|"base:dead_leaves"|"base:dead_smith"|"base:death_cap"|"base:doomed_kite"|"base:door_seal"|"base:door_sign"|"base:dragon_egg"|"base:dragon_horn"|"base:dragon_whelp"|"base:dragons_nest_egg"|"base:drips"|"base:duelist"|"base:duellists_glove"|"base:dust_motes"|"base:dying_stars"|"base:earth_mark"|"base:echo_shell"|"base:elite_crown"|"base:elite_ironclad"|"base:elite_mending"|"base:elite_swift"|"base:elite_volatile"|"base:ember_ring"|"base:embers"|"base:eye_of_thunder"|"base:fairy_jar"|"base:fallen_knight"|"base:fallen_star"|"base:fallen_wisp"|"base:falling_snow"|"base:falling_star"|"base:falling_stone"|"base:falling_sword"|"base:ferry_oar"|"base:ferrymans_obol"|"base:fire_flask"|"base:fire_mark"|"base:fire_spill"|"base:fire_staff"|"base:fireflies"|"base:firefly_lantern"|"base:flail"|"base:flame_vent"|"base:flames"|"base:flask_mark"|"base:floor_dial"|"base:floor_eye"|"base:floor_fire"|"base:frost_bell"|"base:frost_flask"|"base:frost_rune"|"base:frost_spill"|"base:frost_star"|"base:frost_wand"|"base:frozen_knight"|"base:fumes"|"base:gale_bellows"|"base:gambler"|"base:gaoler"|"base:gash_mark"|"base:gate"|"base:gaze"|"base:gazer"|"base:geode_cannon"|"base:giant_clam"|"base:giants_bean"|"base:gift_stand"|"base:gilt_ledger"|"base:glacier_chisel"|"base:glass_hulk"|"base:glass_shards"|"base:glass_splinters"|"base:glimmer"|"base:gloom_angler"|"base:glutton_axe"|"base:gold_leaf"|"base:golem"|"base:grave"|"base:grave_rat"|"base:grave_spade"|"base:gravecaller"|"base:great_clock"|"base:great_furnace"|"base:great_heart"|"base:greatsword"|"base:grenade"|"base:grim"|"base:grimoire"|"base:grudge_stone"|"base:guard_mark"|"base:guild_seal"|"base:hail_cloud"|"base:hammer"|"base:hanging_kelp"|"base:hanging_rune"|"base:hanging_sword"|"base:harpoon"|"base:haunt_mark"|"base:hawks_eye"|"base:headsman"|"base:headsmans_hood"|"base:health_stand"|"base:heart"|"base:heart_of_ice"|"base:hedge_stag"|"base:hex"|"base:hired_mourner"|"base:hoarfrost_nail"|"base:holding_circle"|"base:hornet"|"base:horseshoe_magnet"|"base:hound"|"base:hourglass"|"base:hungry_compass"|"base:hydra_head"|"base:ice_block"|"base:ice_crystal"|"base:ice_mark"|"base:ice_pick"|"base:icicle"|"base:icicles"|"base:ink_mark"|"base:ink_scribe"|"base:interact_lesson"|"base:iron_maiden"|"base:item_stand"|"base:ivy_column"|"base:jar_fairy"|"base:javelin_thunder"|"base:jesters_yoyo"|"base:judges_gavel"|"base:keepers_dark_lamp"|"base:keepers_lamp"|"base:kindred_thread"|"base:knight"|"base:lamp_moth"|"base:lamplighter"|"base:last_lantern"|"base:last_trumpet"|"base:leaky_lamp"|"base:leaping_flea"|"base:leech_crystal"|"base:leyden_jar"|"base:lit_bomb"|"base:lit_cracker"|"base:lit_powder"|"base:loaded_die"|"base:lobbed_bomb"|"base:lodestone_maul"|"base:longbow"|"base:loose_pages"|"base:love_philtre"|"base:magpie"|"base:mandrake"|"base:mantis"|"base:map_lesson"|"base:mapmaker"|"base:marksman"|"base:martyrs_halo"|"base:martyrs_stake"|"base:matadors_cape"|"base:meat_cleaver"|"base:mender"|"base:merchant"|"base:meteor_greaves"|"base:metronome"|"base:miasma_cloud"|"base:midas_finger"|"base:mimic"|"base:mirror"|"base:mirror_blade"|"base:moneylender"|"base:monolith"|"base:moon_sabre"|"base:moonflowers"|"base:moth_lamp"|"base:mourner"|"base:move_lesson"|"base:mushrooms"|"base:oil_flask"|"base:old_plaque"|"base:ossuary"|"base:owl_quill"|"base:pact"|"base:pandoras_quiver"|"base:paper_crane"|"base:paper_moths"|"base:parrot_skull"|"base:parting_gift"|"base:pedlar"|"base:pepperbox"|"base:phoenix_feather"|"base:physicians_leech"|"base:piggy_bank"|"base:pilgrims_censer"|"base:pillar"|"base:plague_doctor"|"base:planted_stake"|"base:plater"|"base:pocket_orrery"|"base:pollen_burst"|"base:pollen_cloud"|"base:poppet"|"base:poppet_pin"|"base:pot"|"base:potion"|"base:powder_barrel"|"base:powder_horn"|"base:prey_paw"|"base:prism"|"base:prisoner"|"base:puddle_mark"|"base:puffball"|"base:puffball_husk"|"base:puffcap"|"base:pyromancer"|"base:quake_mark"|"base:quarterstaff"|"base:rain_drum"|"base:rain_stick"|"base:rally_standard"|"base:ranger"|"base:rapier"|"base:razor_spurs"|"base:reading_lamp"|"base:red_shoes"|"base:reeds"|"base:reeling_notes"|"base:relic_offer"|"base:revenant"|"base:rime"|"base:rime_owl"|"base:rising_embers"|"base:rite_ring"|"base:riveted_plate"|"base:roamers_shadow"|"base:rocket_rack"|"base:rod_mark"|"base:rose_bud"|"base:rose_mosaic"|"base:rose_regent"|"base:rose_trellis"|"base:rose_window"|"base:rubble"|"base:rug"|"base:rusty_saw"|"base:salamander"|"base:sanctuary"|"base:sapper"|"base:sarcophagus"|"base:scream_mark"|"base:scythe"|"base:seal_key"|"base:sentry"|"base:set_piece_side"|"base:sexton"|"base:shared_loaf"|"base:shark_fin"|"base:shell"|"base:sheltering_wing"|"base:shot_vortex"|"base:side_gate"|"base:sigil"|"base:signal_beacon"|"base:skeleton"|"base:skipping_stone"|"base:slag"|"base:slag_pool"|"base:slam_mark"|"base:sleeping_drake"|"base:sleeve_knives"|"base:slime"|"base:slimelet"|"base:smiths_anvil"|"base:smiths_bellows"|"base:smiths_seal"|"base:smitten_heart"|"base:snapdragon"|"base:snapdragon_seed"|"base:snapper"|"base:snow_globe"|"base:snowdrift"|"base:snowman"|"base:snuffed_wick"|"base:snuffer"|"base:soul_lantern"|"base:sower"|"base:sown_briar"|"base:spear"|"base:spent_torch"|"base:spikes"|"base:spilt_ink"|"base:spite_mark"|"base:splinter_glass"|"base:spotters_glass"|"base:stairs"|"base:stalagmite"|"base:star_chart"|"base:star_eater"|"base:star_sconce"|"base:star_shard"|"base:stars"|"base:static_mark"|"base:statue"|"base:stewpot"|"base:storm_cloak"|"base:storm_eel"|"base:storm_stakes"|"base:straw_decoy"|"base:straw_double"|"base:stray_star"|"base:strewn_caltrops"|"base:study_candle"|"base:sulphur_match"|"base:summoning"|"base:sun_lens"|"base:swallow_kite"|"base:sword"|"base:tainted_chalice"|"base:tar_sling"|"base:tempo_mark"|"base:thorn_mail"|"base:thorn_mark"|"base:thrown_oil"|"base:thunder_javelin"|"base:tide_conch"|"base:tide_spiral"|"base:time_dial"|"base:tin_drummer"|"base:tin_sentry"|"base:tinker"|"base:tithe_taker"|"base:tomb_guard"|"base:torch"|"base:toy_drum"|"base:training_dummy"|"base:trick_coin"|"base:trip_hammer"|"base:tusker"|"base:two_headed_snake"|"base:umbra"|"base:use_lesson"|"base:usurers_note"|"base:vampire_fang"|"base:venom_flask"|"base:venom_spill"|"base:void_mark"|"base:wall_clock"|"base:wall_crack"|"base:wall_eye"|"base:wall_gears"|"base:war_horn"|"base:war_idol"|"base:ward"|"base:ward_amulet"|"base:wardens_oath"|"base:watcher"|"base:waterfall"|"base:wax_seal"|"base:way_out"|"base:weapon_stand"|"base:web_cocoon"|"base:weeping_fountain"|"base:well_stair"|"base:whetstone"|"base:whip"|"base:whirlpool"|"base:wick_thief"|"base:widow"|"base:wight_flame"|"base:wind_curls"|"base:winged_boots"|"base:winter_mittens"|"base:winter_queen"|"base:wishing_well"|"base:wisp_staff"|"base:witchs_mortar"|"base:withered_tree"|"base:wolf_pup"|"base:wolf_whistle"|"base:wraith"|"base:wrath_chalice"|"base:writing_desk"|"base:yeti"|"levels:exit"|"levels:gate"|"levels:lever"|"levels:spawner"|"puzzles:axe"|"puzzles:beehive"|"puzzles:bees"|"puzzles:bomb"|"puzzles:flamethrower"|"puzzles:flash"|"puzzles:glow"|"puzzles:ice"|"puzzles:lantern"|"puzzles:log"|"puzzles:mushroom"|"puzzles:pine"|"puzzles:rock"|"puzzles:shrine"|"puzzles:tree"|string
---@alias Id.projectiles "base:arrow"|"base:banderilla"|"base:barb"|"base:barbed_arrow"|"base:bolt"|"base:bubble"|"base:cinder"|"base:clod"|"base:cog"|"base:conch_surf"|"base:dancing_knife"|"base:dart"|"base:dead_star"|"base:dust_devil"|"base:false_coin"|"base:fireball"|"base:firework"|"base:flame"|"base:fluff"|"base:flung_alms"|"base:gaol_key"|"base:geode"|"base:glass_shard"|"base:glint"|"base:gold_slug"|"base:gout"|"base:great_arrow"|"base:holy_mote"|"base:hurled_axe"|"base:ice_shard"|"base:lightning_ball"|"base:marking_arrow"|"base:needle"|"base:orb"|"base:owl_dart"|"base:packed_snow"|"base:paper_dart"|"base:pellet"|"base:pepper_ball"|"base:petal"|"base:quarrel"|"base:rivet"|"base:rune"|"base:sentry_shot"|"base:skate_spray"|"base:skull"|"base:sleeve_knife"|"base:snapdragon_pip"|"base:snowball"|"base:snowflake"|"base:spinning_boomerang"|"base:spinning_chakram"|"base:spore"|"base:steel_pinball"|"base:stolen_flame"|"base:sword_wave"|"base:tar_pot"|"base:tear"|"base:thorn"|"base:thrown_javelin"|"base:trail_spark"|"base:urn_ember"|"base:vent_fire"|"base:wave"|"base:whelp_fire"|"base:wisp"|string
---@alias Id.status_effects "base:benighted"|"base:bleeding"|"base:blood_scent"|"base:briar_bound"|"base:burning"|"base:chilled"|"base:choked"|"base:cornered"|"base:cracked_sight"|"base:cursed"|"base:dazed"|"base:dead_aim"|"base:en_garde"|"base:flourishing"|"base:frenzied"|"base:frozen_solid"|"base:gilded"|"base:gold_fever"|"base:gold_stiff"|"base:haunted"|"base:in_step"|"base:ironclad"|"base:kaleidoscopic"|"base:marked"|"base:mending"|"base:moonlit"|"base:oiled"|"base:pack_prey"|"base:poisoned"|"base:poppet_pinned"|"base:rallied"|"base:reckless"|"base:reeling"|"base:riveted"|"base:shelled"|"base:shocked"|"base:slipstreaming"|"base:soaked"|"base:swift"|"base:tempo"|"base:unwarded"|"base:volatile"|"base:warded"|"base:watched_over"|"base:wet"|"base:whim_of_boulders"|"base:whim_of_echoes"|"base:whim_of_fans"|"base:whim_of_hounds"|"base:whim_of_leaps"|"base:whim_of_rings"|"base:whim_of_shards"|"base:wight_lit"|"base:winded"|"base:wound_up"|"base:wrapped"|string
---@alias Id.tiles "base:abyss_floor"|"base:abyss_paving"|"base:abyss_pit"|"base:abyss_wall"|"base:archive_floor"|"base:archive_paving"|"base:archive_pit"|"base:archive_wall"|"base:crypt_floor"|"base:crypt_paving"|"base:crypt_pit"|"base:crypt_wall"|"base:forge_floor"|"base:forge_paving"|"base:forge_pit"|"base:forge_wall"|"base:garden_floor"|"base:garden_paving"|"base:garden_pit"|"base:garden_wall"|"base:grotto_floor"|"base:grotto_paving"|"base:grotto_pit"|"base:grotto_wall"|"base:spire_floor"|"base:spire_paving"|"base:spire_pit"|"base:spire_wall"|"puzzles:frost_border"|"puzzles:frost_ground"|"puzzles:glade_border"|"puzzles:glade_ground"|"puzzles:hollow_border"|"puzzles:hollow_ground"|"puzzles:kerb"|"puzzles:paved"|"puzzles:vault_border"|"puzzles:vault_ground"|"puzzles:water"|string
---@alias Id.sprites "base:ability_brew"|"base:ability_dash"|"base:ability_nova"|"base:ability_riposte"|"base:ability_sanctuary"|"base:ability_sentry"|"base:ability_volley"|"base:ability_wake"|"base:ability_whirl"|"base:abyss_floor"|"base:abyss_paving"|"base:abyss_pit"|"base:abyss_wall_face"|"base:abyss_wall_top"|"base:adder_tooth"|"base:aim_glint"|"base:aim_line"|"base:alchemist"|"base:alert"|"base:amber_comb"|"base:anvil"|"base:arc_coil"|"base:archive_floor"|"base:archive_paving"|"base:archive_pit"|"base:archive_wall_face"|"base:archive_wall_top"|"base:armillary"|"base:armillary_weight"|"base:arrow"|"base:ash_urn"|"base:ashen_king"|"base:banner"|"base:barb"|"base:barbed_arrow"|"base:barbers_razor"|"base:bark_buckler"|"base:bark_ring"|"base:barn_owl"|"base:barred_gate"|"base:barrel"|"base:basket_hilt"|"base:bat"|"base:beggars_bowl"|"base:bell"|"base:bellows_gust"|"base:berserker_mask"|"base:bile_pool"|"base:black_sun"|"base:blade_track"|"base:bleeding"|"base:blink"|"base:blink_stone"|"base:blocked"|"base:blood_altar"|"base:blood_scent"|"base:blood_spurt"|"base:blowball"|"base:blowpipe"|"base:blunderbuss"|"base:bodkin_point"|"base:bog_mother"|"base:bolt"|"base:bomb"|"base:bombard"|"base:bone_archer"|"base:bone_heap"|"base:bone_skates"|"base:bonecaller"|"base:bonekin"|"base:bones"|"base:bookcase"|"base:boomerang"|"base:boots"|"base:bottomless_pail"|"base:bow"|"base:bramble"|"base:bramble_knot"|"base:brass_orrery"|"base:brazier"|"base:briar_crown"|"base:briars"|"base:brimming_cruet"|"base:brine_quench"|"base:bubble"|"base:bull_totem"|"base:burning"|"base:burr_coat"|"base:burr_ring"|"base:burrower"|"base:bursting_pod"|"base:caged_star"|"base:caged_sun"|"base:caltrops"|"base:candle_wight"|"base:candles"|"base:carrot_nose"|"base:cave_drips"|"base:chain_stake"|"base:chakram"|"base:chest"|"base:chilled"|"base:cinder"|"base:cinder_soles"|"base:cinderling"|"base:cleaver_spatter"|"base:cleric"|"base:clipped_yew"|"base:clock_blade"|"base:clod"|"base:clover"|"base:coal_inlay"|"base:cog_shot"|"base:coiled_spring"|"base:coin"|"base:coin_sling"|"base:cold_anvil"|"base:cold_brazier"|"base:cold_magnet"|"base:comet_tail"|"base:conch_spray"|"base:conch_surf"|"base:condition_champions"|"base:condition_famine"|"base:condition_forgetting"|"base:condition_frenzy"|"base:condition_guttering"|"base:condition_leaden_feet"|"base:condition_open_wounds"|"base:condition_second_wind"|"base:condition_shells"|"base:condition_spite"|"base:condition_tremors"|"base:condition_usury"|"base:conduction"|"base:conflagration"|"base:copper_spool"|"base:copper_winding"|"base:cover_spot"|"base:cracked_monocle"|"base:crate"|"base:crossbow"|"base:crucible"|"base:crypt_floor"|"base:crypt_paving"|"base:crypt_pit"|"base:crypt_wall_face"|"base:crypt_wall_top"|"base:cuckoo"|"base:cultist"|"base:curator"|"base:cursed"|"base:cursed_font"|"base:dagger"|"base:danger"|"base:danger_small"|"base:danger_wide"|"base:dart"|"base:dazed"|"base:dead_king"|"base:dead_lamp"|"base:dead_leaves"|"base:death_cap"|"base:die_face_1"|"base:die_face_2"|"base:die_face_3"|"base:die_face_4"|"base:die_face_5"|"base:die_face_6"|"base:doomed_kite"|"base:door_seal"|"base:door_sign"|"base:downpour"|"base:dragon_egg"|"base:dragon_horn"|"base:dragon_whelp"|"base:dragons_nest_egg"|"base:duelist"|"base:duellists_glove"|"base:dummy"|"base:dust"|"base:dust_devil"|"base:dust_motes"|"base:dying_stars"|"base:echo_shell"|"base:elite_crown"|"base:elite_ironclad"|"base:elite_mending"|"base:elite_swift"|"base:elite_volatile"|"base:ember_ring"|"base:embers"|"base:en_garde"|"base:eruption"|"base:event_dead_smith"|"base:event_fallen_knight"|"base:event_gambler"|"base:event_magpie"|"base:event_mapmaker"|"base:event_mirror"|"base:event_moneylender"|"base:event_pact"|"base:event_pedlar"|"base:event_prisoner"|"base:event_sleeping_drake"|"base:event_stewpot"|"base:explosion"|"base:eye_of_thunder"|"base:fairy_jar"|"base:fallen_star"|"base:fallen_wisp"|"base:falling_snow"|"base:falling_star"|"base:falling_sword"|"base:false_coin"|"base:fang"|"base:ferry_oar"|"base:ferrymans_obol"|"base:fire_flask"|"base:fire_spill"|"base:fire_staff"|"base:fireball"|"base:fireflies"|"base:firefly_lantern"|"base:firework"|"base:flail"|"base:flame"|"base:flame_ring"|"base:flame_shot"|"base:flame_vent"|"base:flare"|"base:flash_freeze"|"base:flask_burst"|"base:floor_dial"|"base:floor_eye"|"base:floor_fire"|"base:fluff"|"base:forge_floor"|"base:forge_paving"|"base:forge_pit"|"base:forge_wall_face"|"base:forge_wall_top"|"base:forked_tip"|"base:freed_soul"|"base:frenzied"|"base:frost_beam"|"base:frost_flask"|"base:frost_ring"|"base:frost_rune"|"base:frost_spill"|"base:frost_star"|"base:frost_wand"|"base:frozen_knight"|"base:frozen_solid"|"base:gale_bellows"|"base:gaol_chain"|"base:gaol_key"|"base:gaoler"|"base:garden_floor"|"base:garden_paving"|"base:garden_pit"|"base:garden_wall_face"|"base:garden_wall_top"|"base:gate"|"base:gate_side"|"base:gaze"|"base:gazer"|"base:geode"|"base:geode_cannon"|"base:giant_clam"|"base:giants_bean"|"base:gilt_ledger"|"base:glacier_chisel"|"base:glance_line"|"base:glass_hulk"|"base:glass_shard"|"base:glass_shards"|"base:glass_splinters"|"base:glint"|"base:gloom_angler"|"base:glutton_axe"|"base:gold_leaf"|"base:gold_slug"|"base:golem"|"base:gout"|"base:grave"|"base:grave_rat"|"base:grave_spade"|"base:gravecaller"|"base:great_arrow"|"base:great_clock"|"base:great_furnace"|"base:great_heart"|"base:greatsword"|"base:grim"|"base:grimoire"|"base:grotto_floor"|"base:grotto_paving"|"base:grotto_pit"|"base:grotto_wall_face"|"base:grotto_wall_top"|"base:grudge_stone"|"base:guild_seal"|"base:hail_cloud"|"base:hammer"|"base:hanging_kelp"|"base:hanging_rune"|"base:hanging_sword"|"base:harpoon"|"base:haunted"|"base:hawks_eye"|"base:headsman"|"base:headsmans_cut"|"base:headsmans_hood"|"base:healing"|"base:heart"|"base:heart_of_ice"|"base:hedge_stag"|"base:hired_mourner"|"base:hoarfrost_nail"|"base:holding_circle"|"base:holy_mote"|"base:holy_ring"|"base:hornet"|"base:horseshoe_magnet"|"base:hound"|"base:hourglass"|"base:hungry_compass"|"base:hurled_axe"|"base:hydra_head"|"base:ice_burst"|"base:ice_crystal"|"base:ice_pick"|"base:ice_shard"|"base:icicles"|"base:inhaling"|"base:ink_burst"|"base:ink_scribe"|"base:iron_maiden"|"base:ivy_column"|"base:jar_fairy"|"base:javelin_bolt"|"base:javelin_mark"|"base:jesters_yoyo"|"base:judges_gavel"|"base:keen_edge"|"base:keepers_dark_lamp"|"base:keepers_lamp"|"base:kindred_thread"|"base:knight"|"base:lamp_moth"|"base:lamplighter"|"base:lantern"|"base:lash"|"base:last_lantern"|"base:last_trumpet"|"base:lead_core"|"base:leaky_lamp"|"base:leaping_flea"|"base:leech_crystal"|"base:lever"|"base:leyden_jar"|"base:lightning"|"base:lightning_ball"|"base:loaded_die"|"base:lodestone_maul"|"base:long_haft"|"base:long_winter"|"base:longbow"|"base:loose_pages"|"base:love_philtre"|"base:magnum_opus"|"base:mandrake"|"base:mantis"|"base:map_anvil"|"base:map_chest"|"base:map_coins"|"base:map_event"|"base:map_exit"|"base:map_grave"|"base:map_health"|"base:map_item"|"base:map_key"|"base:map_lamp"|"base:map_lock"|"base:map_loot"|"base:map_player"|"base:map_relic"|"base:map_secret"|"base:map_shop"|"base:map_shrine"|"base:map_start"|"base:marked"|"base:marksman"|"base:martyrs_halo"|"base:martyrs_stake"|"base:matadors_cape"|"base:meat_cleaver"|"base:mend_beam"|"base:mender"|"base:merchant"|"base:meteor_greaves"|"base:metronome"|"base:miasma"|"base:miasma_cloud"|"base:midas_finger"|"base:mimic"|"base:mirror_blade"|"base:monolith"|"base:monsoon"|"base:moon_sabre"|"base:moonflowers"|"base:moth_lamp"|"base:mourner"|"base:mushrooms"|"base:muzzle"|"base:needle"|"base:oil_flask"|"base:oil_splash"|"base:oiled"|"base:old_plaque"|"base:orb"|"base:ossuary"|"base:overload"|"base:owl_dart"|"base:owl_quill"|"base:packed_snow"|"base:pandoras_quiver"|"base:paper_crane"|"base:paper_dart"|"base:paper_moths"|"base:parrot_skull"|"base:parting_gift"|"base:pedestal"|"base:pellet"|"base:pepper_ball"|"base:pepperbox"|"base:pestilence"|"base:petal"|"base:phoenix_feather"|"base:physicians_leech"|"base:piggy_bank"|"base:pilgrims_censer"|"base:pillar"|"base:plague_doctor"|"base:planted_stake"|"base:plater"|"base:pocket_orrery"|"base:poisoned"|"base:pollen_cloud"|"base:pommel_bell"|"base:pop"|"base:poppet"|"base:poppet_pin"|"base:pot"|"base:potion"|"base:powder_barrel"|"base:powder_horn"|"base:prey_paw"|"base:prism"|"base:puffball"|"base:puffball_husk"|"base:puffcap"|"base:pyromancer"|"base:quarrel"|"base:quarterstaff"|"base:rain_drum"|"base:rain_stick"|"base:rally_standard"|"base:ranger"|"base:rapier"|"base:razor_spurs"|"base:reading_lamp"|"base:red_shoes"|"base:reeds"|"base:reeling_notes"|"base:relic_offer"|"base:revenant"|"base:rime_owl"|"base:ringing_steel"|"base:riposte_cut"|"base:rising_embers"|"base:rite_ring"|"base:rivet"|"base:riveted_plate"|"base:roamers_shadow"|"base:rod_mark"|"base:rose_bud"|"base:rose_mosaic"|"base:rose_regent"|"base:rose_trellis"|"base:rose_window"|"base:rubble"|"base:rug"|"base:rune_shot"|"base:rusty_saw"|"base:salamander"|"base:sanctuary"|"base:sapper"|"base:sarcophagus"|"base:saw_teeth"|"base:scalding_steam"|"base:scorched_earth"|"base:scythe"|"base:seal_key"|"base:sentry"|"base:sentry_shot"|"base:sepsis"|"base:sexton"|"base:shared_loaf"|"base:shark_fin"|"base:sheltering_wing"|"base:shocked"|"base:shockwave"|"base:shot_vortex"|"base:sigil"|"base:signal_beacon"|"base:silk_line"|"base:skeleton"|"base:skipping_stone"|"base:skull_shot"|"base:slag"|"base:slag_pool"|"base:slash"|"base:sleeve_knife"|"base:sleeve_knives"|"base:slime"|"base:slimelet"|"base:smiths_bellows"|"base:smiths_seal"|"base:smitten_heart"|"base:snapdragon"|"base:snapdragon_pip"|"base:snapdragon_seed"|"base:snapper"|"base:snow_globe"|"base:snowball"|"base:snowdrift"|"base:snowflake"|"base:snowman"|"base:snuffed_wick"|"base:snuffer"|"base:sower"|"base:sown_briar"|"base:spark"|"base:sparkle"|"base:spear"|"base:spent_torch"|"base:spikes"|"base:spilt_ink"|"base:spinning_boomerang"|"base:spinning_chakram"|"base:spire_floor"|"base:spire_paving"|"base:spire_pit"|"base:spire_wall_face"|"base:spire_wall_top"|"base:splinter_glass"|"base:spore"|"base:spotters_glass"|"base:spur_line"|"base:stab"|"base:stairs"|"base:stalagmite"|"base:star_chart"|"base:star_eater"|"base:star_sconce"|"base:star_shard"|"base:star_shot"|"base:statue"|"base:steam_burst"|"base:steel_pinball"|"base:stick_rain"|"base:storm_cloak"|"base:storm_eel"|"base:storm_stakes"|"base:story_climb"|"base:story_dawn"|"base:story_descent"|"base:story_fall"|"base:story_flame"|"base:story_lamp_out"|"base:story_torches"|"base:story_town"|"base:straw_decoy"|"base:straw_double"|"base:stray_star"|"base:strewn_caltrops"|"base:study_candle"|"base:sulphur_match"|"base:summon"|"base:sun_beam"|"base:sun_lens"|"base:swallow_kite"|"base:sword"|"base:sword_wave"|"base:tainted_chalice"|"base:tally_notch"|"base:tar_pot"|"base:tar_sling"|"base:taut_chain"|"base:tear"|"base:tempo"|"base:thermal_shock"|"base:thorn"|"base:thorn_burst"|"base:thorn_mail"|"base:thrown_javelin"|"base:thrust"|"base:thunder_javelin"|"base:thunderbolt"|"base:tide_conch"|"base:tide_spiral"|"base:time_dial"|"base:tin_drummer"|"base:tin_sentry"|"base:tinker"|"base:tithe_taker"|"base:title"|"base:tomb_guard"|"base:torch"|"base:toy_drum"|"base:trail_spark"|"base:trait_blast"|"base:trait_pull"|"base:trick_coin"|"base:trip_hammer"|"base:tusker"|"base:two_headed_snake"|"base:ui_bar"|"base:ui_button"|"base:ui_coin"|"base:ui_crown"|"base:ui_cursor"|"base:ui_dynamo"|"base:ui_energy"|"base:ui_flask"|"base:ui_heart"|"base:ui_lock"|"base:ui_panel"|"base:ui_ping"|"base:ui_shield"|"base:ui_slot"|"base:ui_soul"|"base:ui_star"|"base:ui_tools"|"base:umbra"|"base:usurers_note"|"base:venom_flask"|"base:venom_puff"|"base:venom_spill"|"base:void_burst"|"base:wake_ring"|"base:wall_clock"|"base:wall_crack"|"base:wall_eye"|"base:wall_gears"|"base:war_horn"|"base:war_idol"|"base:ward_amulet"|"base:warded"|"base:wardens_oath"|"base:watcher"|"base:waterfall"|"base:wave"|"base:wax_seal"|"base:way_out"|"base:web_cocoon"|"base:weeping_fountain"|"base:well_stair"|"base:wet"|"base:whetstone"|"base:whip"|"base:whirl"|"base:whirlpool"|"base:wick_thief"|"base:widow"|"base:wight_flame"|"base:wind_curls"|"base:winter_mittens"|"base:winter_queen"|"base:wishing_well"|"base:wisp"|"base:wisp_staff"|"base:witchs_mortar"|"base:withered_tree"|"base:wolf_pup"|"base:wolf_whistle"|"base:wraith"|"base:wrath_chalice"|"base:writing_desk"|"base:yeti"|"base:zap"|"puzzles:axe"|"puzzles:beehive"|"puzzles:bees"|"puzzles:bomb"|"puzzles:burn"|"puzzles:done"|"puzzles:flamethrower"|"puzzles:flash"|"puzzles:frost_border"|"puzzles:frost_ground"|"puzzles:frost_puff"|"puzzles:glade_border"|"puzzles:glade_ground"|"puzzles:hollow_border"|"puzzles:hollow_ground"|"puzzles:ice"|"puzzles:leaves"|"puzzles:log"|"puzzles:map_puzzle"|"puzzles:mushroom"|"puzzles:paved"|"puzzles:pine"|"puzzles:rock"|"puzzles:shrine"|"puzzles:splash"|"puzzles:todo"|"puzzles:tree"|"puzzles:vault_border"|"puzzles:vault_ground"|"puzzles:water"|string
---@alias Id.sounds "base:beam"|"base:bell"|"base:bite"|"base:blink"|"base:blocked"|"base:blowpipe"|"base:blunderbuss"|"base:bones"|"base:boomerang"|"base:boss_down"|"base:bow"|"base:bubble"|"base:buy"|"base:chain"|"base:charge"|"base:chat"|"base:chest"|"base:chime"|"base:clockwork"|"base:coin"|"base:crack"|"base:croak"|"base:crossbow"|"base:cuckoo"|"base:curse"|"base:dash"|"base:death"|"base:defeat"|"base:deny"|"base:deploy"|"base:dig"|"base:draw"|"base:drop"|"base:en_garde"|"base:enemy_death"|"base:enemy_shot"|"base:explosion"|"base:fire_cast"|"base:flame"|"base:footfalls"|"base:frost_cast"|"base:fuse"|"base:gate_open"|"base:gate_shut"|"base:glass"|"base:harpoon"|"base:heal"|"base:hit"|"base:hit_resisted"|"base:hit_weak"|"base:horn"|"base:hornet_buzz"|"base:howl"|"base:hurt"|"base:ice_crash"|"base:inhale"|"base:mend"|"base:metal_death"|"base:music_abyss"|"base:music_abyss_fight"|"base:music_archive"|"base:music_archive_fight"|"base:music_boss"|"base:music_crypt"|"base:music_crypt_fight"|"base:music_finale"|"base:music_forge"|"base:music_forge_fight"|"base:music_garden"|"base:music_garden_fight"|"base:music_grotto"|"base:music_grotto_fight"|"base:music_menu"|"base:music_spire"|"base:music_spire_fight"|"base:nova"|"base:parry"|"base:pickup"|"base:ping"|"base:pollen"|"base:puff"|"base:rail"|"base:rare"|"base:ratchet"|"base:reap"|"base:revive"|"base:rewind"|"base:riposte"|"base:roar"|"base:roll"|"base:room_clear"|"base:rustle"|"base:sanctuary"|"base:scatter"|"base:scream"|"base:screech"|"base:secret"|"base:sentry_shot"|"base:shatter"|"base:shrine"|"base:slam"|"base:snipe"|"base:spikes"|"base:splat"|"base:squeak"|"base:stairs"|"base:stare"|"base:summon"|"base:swing"|"base:swing_heavy"|"base:switch"|"base:telegraph"|"base:thrust"|"base:thump"|"base:toll"|"base:travel"|"base:ui_back"|"base:ui_move"|"base:ui_select"|"base:uncork"|"base:vent"|"base:victory"|"base:wail"|"base:wake"|"base:ward_break"|"base:whip"|"base:whirl"|"base:wisp"|"base:zap"|"puzzles:bump"|"puzzles:burn"|"puzzles:buzz"|"puzzles:chop"|"puzzles:flash"|"puzzles:mushroom"|"puzzles:music_puzzles"|"puzzles:push"|"puzzles:roll"|"puzzles:slide"|"puzzles:solved"|"puzzles:splash"|"puzzles:step"|"puzzles:sting"|"puzzles:undo"|string
---@alias Id.props "base:ability_lesson"|"base:aim_glint"|"base:anvil"|"base:any_block"|"base:any_glow"|"base:any_hanging"|"base:any_hazard"|"base:any_lamp"|"base:any_litter"|"base:any_mosaic"|"base:any_motes"|"base:any_pillar"|"base:any_sconce"|"base:any_set_piece"|"base:armillary_weight"|"base:banner"|"base:bark_ring"|"base:barn_owl"|"base:barrel"|"base:bile_pool"|"base:black_sun"|"base:blast_mark"|"base:blood_altar"|"base:blood_scent_mark"|"base:bonekin"|"base:bones"|"base:bookcase"|"base:bramble"|"base:brass_orrery"|"base:brazier"|"base:briars"|"base:caged_star"|"base:candles"|"base:cave_drips"|"base:chain_stake"|"base:chest"|"base:chevrons"|"base:clipped_yew"|"base:clock_blade"|"base:coin"|"base:cold_brazier"|"base:cornered_mark"|"base:cover_spot"|"base:crate"|"base:crosshair"|"base:cursed_font"|"base:dash_lesson"|"base:dead_king"|"base:dead_lamp"|"base:dead_leaves"|"base:dead_smith"|"base:door_seal"|"base:door_sign"|"base:dragon_whelp"|"base:drips"|"base:dust_motes"|"base:dying_stars"|"base:earth_mark"|"base:elite_crown"|"base:elite_ironclad"|"base:elite_mending"|"base:elite_swift"|"base:elite_volatile"|"base:embers"|"base:fallen_knight"|"base:fallen_star"|"base:fallen_wisp"|"base:falling_snow"|"base:falling_star"|"base:falling_stone"|"base:falling_sword"|"base:fire_flask"|"base:fire_mark"|"base:fire_spill"|"base:fireflies"|"base:firefly_lantern"|"base:flame_vent"|"base:flames"|"base:flask_mark"|"base:floor_dial"|"base:floor_eye"|"base:floor_fire"|"base:frost_flask"|"base:frost_rune"|"base:frost_spill"|"base:frost_star"|"base:frozen_knight"|"base:fumes"|"base:gambler"|"base:gash_mark"|"base:gate"|"base:gaze"|"base:giant_clam"|"base:gift_stand"|"base:glass_shards"|"base:glass_splinters"|"base:glimmer"|"base:gold_leaf"|"base:grave"|"base:great_clock"|"base:great_furnace"|"base:great_heart"|"base:grenade"|"base:guard_mark"|"base:hanging_kelp"|"base:hanging_rune"|"base:haunt_mark"|"base:health_stand"|"base:heart"|"base:hex"|"base:hired_mourner"|"base:holding_circle"|"base:ice_block"|"base:ice_crystal"|"base:ice_mark"|"base:icicle"|"base:icicles"|"base:ink_mark"|"base:interact_lesson"|"base:item_stand"|"base:ivy_column"|"base:jar_fairy"|"base:javelin_thunder"|"base:keepers_dark_lamp"|"base:keepers_lamp"|"base:lamp_moth"|"base:last_lantern"|"base:lit_bomb"|"base:lit_cracker"|"base:lit_powder"|"base:lobbed_bomb"|"base:loose_pages"|"base:magpie"|"base:map_lesson"|"base:mapmaker"|"base:merchant"|"base:miasma_cloud"|"base:mirror"|"base:moneylender"|"base:monolith"|"base:moonflowers"|"base:move_lesson"|"base:mushrooms"|"base:old_plaque"|"base:ossuary"|"base:pact"|"base:paper_moths"|"base:pedlar"|"base:pillar"|"base:planted_stake"|"base:pollen_burst"|"base:pollen_cloud"|"base:poppet_pin"|"base:pot"|"base:powder_barrel"|"base:prey_paw"|"base:prisoner"|"base:puddle_mark"|"base:puffball"|"base:puffball_husk"|"base:quake_mark"|"base:reading_lamp"|"base:reeds"|"base:reeling_notes"|"base:relic_offer"|"base:rime"|"base:rising_embers"|"base:rite_ring"|"base:riveted_plate"|"base:roamers_shadow"|"base:rocket_rack"|"base:rod_mark"|"base:rose_bud"|"base:rose_mosaic"|"base:rose_trellis"|"base:rose_window"|"base:rubble"|"base:rug"|"base:sanctuary"|"base:sarcophagus"|"base:scream_mark"|"base:seal_key"|"base:sentry"|"base:set_piece_side"|"base:shell"|"base:shot_vortex"|"base:side_gate"|"base:sigil"|"base:slag"|"base:slag_pool"|"base:slam_mark"|"base:sleeping_drake"|"base:smiths_anvil"|"base:smiths_seal"|"base:smitten_heart"|"base:snapdragon"|"base:snowdrift"|"base:snowman"|"base:snuffed_wick"|"base:sown_briar"|"base:spent_torch"|"base:spikes"|"base:spilt_ink"|"base:spite_mark"|"base:stairs"|"base:stalagmite"|"base:star_chart"|"base:star_sconce"|"base:star_shard"|"base:stars"|"base:static_mark"|"base:statue"|"base:stewpot"|"base:straw_decoy"|"base:strewn_caltrops"|"base:study_candle"|"base:summoning"|"base:tempo_mark"|"base:thorn_mark"|"base:thrown_oil"|"base:tide_spiral"|"base:time_dial"|"base:tin_drummer"|"base:torch"|"base:training_dummy"|"base:trip_hammer"|"base:use_lesson"|"base:venom_flask"|"base:venom_spill"|"base:void_mark"|"base:wall_clock"|"base:wall_crack"|"base:wall_eye"|"base:wall_gears"|"base:war_idol"|"base:ward"|"base:waterfall"|"base:wax_seal"|"base:way_out"|"base:weapon_stand"|"base:web_cocoon"|"base:weeping_fountain"|"base:well_stair"|"base:whirlpool"|"base:wight_flame"|"base:wind_curls"|"base:wishing_well"|"base:withered_tree"|"base:wolf_pup"|"base:writing_desk"|"levels:exit"|"levels:gate"|"levels:lever"|"levels:spawner"|"puzzles:axe"|"puzzles:beehive"|"puzzles:bees"|"puzzles:bomb"|"puzzles:flamethrower"|"puzzles:flash"|"puzzles:glow"|"puzzles:ice"|"puzzles:lantern"|"puzzles:log"|"puzzles:mushroom"|"puzzles:pine"|"puzzles:rock"|"puzzles:shrine"|"puzzles:tree"|string
---@alias Id.weapons "base:arc_coil"|"base:blowpipe"|"base:blunderbuss"|"base:bombard"|"base:boomerang"|"base:bow"|"base:chakram"|"base:crossbow"|"base:dagger"|"base:dragon_horn"|"base:ferry_oar"|"base:fire_staff"|"base:flail"|"base:frost_wand"|"base:gale_bellows"|"base:geode_cannon"|"base:glutton_axe"|"base:greatsword"|"base:hammer"|"base:harpoon"|"base:lodestone_maul"|"base:longbow"|"base:meat_cleaver"|"base:mirror_blade"|"base:moon_sabre"|"base:pepperbox"|"base:poppet"|"base:quarterstaff"|"base:rain_stick"|"base:rapier"|"base:scythe"|"base:spear"|"base:storm_stakes"|"base:sun_lens"|"base:sword"|"base:tar_sling"|"base:thunder_javelin"|"base:tide_conch"|"base:whip"|"base:wisp_staff"|string
---@alias Id.items "base:berserker_mask"|"base:blink_stone"|"base:bomb"|"base:caltrops"|"base:clover"|"base:echo_shell"|"base:ember_ring"|"base:frost_bell"|"base:guild_seal"|"base:hourglass"|"base:ice_pick"|"base:leech_crystal"|"base:oil_flask"|"base:phoenix_feather"|"base:potion"|"base:powder_horn"|"base:soul_lantern"|"base:storm_cloak"|"base:thorn_mail"|"base:vampire_fang"|"base:war_horn"|"base:ward_amulet"|"base:whetstone"|"base:winged_boots"|string
---@alias Id.modes "base:crawl"|"base:sandbox"|"puzzles:puzzles"|string
---@alias Id.room_generators "base:amphitheatre"|"base:anchor"|"base:antlers"|"base:anvil_row"|"base:apse"|"base:aqueduct"|"base:archipelago"|"base:armoury"|"base:arrowhead"|"base:atoll"|"base:barricades"|"base:bastions"|"base:baths"|"base:battlements"|"base:belfry"|"base:bell"|"base:bellows"|"base:blobs"|"base:boulders"|"base:bridge_of_lamps"|"base:butterfly"|"base:buttresses"|"base:caltrop_field"|"base:camp"|"base:casting_floor"|"base:catacombs"|"base:causeways"|"base:cave_in"|"base:chain_bridges"|"base:chalice"|"base:chapel"|"base:charnel_rows"|"base:chasm"|"base:checkers"|"base:chevrons"|"base:cistern"|"base:cliff_edge"|"base:clock_face"|"base:cloister"|"base:clover"|"base:colonnade"|"base:columbarium"|"base:comet"|"base:constellation"|"base:corner_pockets"|"base:crab"|"base:crater"|"base:crevasses"|"base:crossroads"|"base:crown"|"base:crucible"|"base:diamond"|"base:dig"|"base:dogleg"|"base:double_door"|"base:dressing"|"base:dripstone"|"base:eclipse"|"base:eddy"|"base:elbow"|"base:escapement"|"base:fairy_ring"|"base:fallen_columns"|"base:ferry"|"base:font_court"|"base:forest_of_pillars"|"base:foundry"|"base:four_wells"|"base:frog_pond"|"base:frozen_lake"|"base:funnel"|"base:gallows"|"base:gaol"|"base:gatehouse"|"base:gauntlet"|"base:great_eye"|"base:great_tree"|"base:half_moon"|"base:hall_of_statues"|"base:hedge_maze"|"base:hermitage"|"base:hoard"|"base:honeycomb"|"base:hourglass"|"base:index"|"base:inkwell"|"base:islands"|"base:jetty"|"base:key_room"|"base:keyhole"|"base:kilns"|"base:kings_tomb"|"base:labyrinth_corner"|"base:ladder"|"base:lair"|"base:landslide"|"base:lantern_ring"|"base:lattice"|"base:library"|"base:lightning"|"base:locks"|"base:long_gallery"|"base:lych_gate"|"base:lyre"|"base:maelstrom"|"base:magazine"|"base:market"|"base:moat"|"base:narrows"|"base:open_graves"|"base:orangery"|"base:ossuary"|"base:overgrown_terrace"|"base:owl"|"base:oxbow"|"base:parterre"|"base:picture_frame"|"base:pinwheel"|"base:powder_ring"|"base:proving_ring"|"base:pump_room"|"base:pyramid"|"base:quarry"|"base:reliquary"|"base:rookery"|"base:ruined_house"|"base:sanctum"|"base:sandbox"|"base:sawtooth"|"base:scriptorium"|"base:shards"|"base:shield_wall"|"base:shop"|"base:sinkholes"|"base:skull"|"base:slag_heaps"|"base:slash"|"base:sluices"|"base:snowflake"|"base:spike_run"|"base:spokes"|"base:stacks"|"base:stair_hall"|"base:star_chamber"|"base:start"|"base:stepping_stones"|"base:storeroom"|"base:swirl"|"base:teeth"|"base:tetrads"|"base:theatre"|"base:throne_of_nobody"|"base:throne_room"|"base:tide_pools"|"base:tollgate"|"base:treasury"|"base:tribunal"|"base:trident"|"base:turbine"|"base:underground_river"|"base:unravelling"|"base:wall_lines"|"base:warren"|"base:watchers"|"base:watchtower"|"base:waterfall"|"base:wayside"|"base:weave"|"base:wreck"|"base:zigzag"|"puzzles:vault"|string
---@alias Id.floor_plans "base:abyss"|"base:archive"|"base:crypt"|"base:forge"|"base:garden"|"base:grotto"|"base:spire"|"puzzles:frost"|"puzzles:glade"|"puzzles:hollow"|"puzzles:vault"|string
---@alias Id.unlocks "base:alchemist_class"|"base:bombard"|"base:caged_sun"|"base:carrot_nose"|"base:chakram"|"base:cleric_kit"|"base:dragon_egg"|"base:duelist_class"|"base:geode_cannon"|"base:glutton_axe"|"base:grave_spade"|"base:gravecaller_class"|"base:hanging_sword"|"base:headsmans_hood"|"base:hydra_head"|"base:iron_maiden"|"base:knight_kit"|"base:lodestone_maul"|"base:love_philtre"|"base:martyrs_halo"|"base:meteor_greaves"|"base:midas_finger"|"base:mirror_blade"|"base:moon_sabre"|"base:pandoras_quiver"|"base:phoenix_feather"|"base:purse"|"base:pyromancer_kit"|"base:rain_stick"|"base:ranger_kit"|"base:red_shoes"|"base:scythe"|"base:snapdragon_seed"|"base:snuffing"|"base:storm_cloak"|"base:storm_eel"|"base:storm_stakes"|"base:sun_lens"|"base:tainted_chalice"|"base:tinker_kit"|string
---@alias Id.stats "ability_cooldown"|"attack_damage"|"attack_speed"|"blast"|"bounce"|"chain"|"count"|"crit_chance"|"crit_damage"|"damage"|"dash_cooldown"|"echo"|"energy_cost"|"energy_refill"|"grow"|"healing"|"knockback"|"luck"|"max_energy"|"max_health"|"orbit"|"pierce"|"pull"|"reach"|"reaction_damage"|"return"|"seek"|"shot_speed"|"size"|"speed"|"split"|"status_damage"|"status_time"|"trail"|"vulnerability"|string
---@alias Id.branches "base:basket_hilt"|"base:brine_quench"|"base:coal_inlay"|"base:copper_winding"|"base:forked_tip"|"base:keen_edge"|"base:lead_core"|"base:long_haft"|"base:pommel_bell"|"base:ringing_steel"|"base:saw_teeth"|"base:tally_notch"|string
---@alias Id.achievements "base:a_bad_bargain"|"base:a_grand_design"|"base:a_regular"|"base:as_asked"|"base:back_for_more"|"base:beat_ashen_king"|"base:beat_bog_mother"|"base:beat_crucible"|"base:beat_curator"|"base:beat_gaoler"|"base:beat_lamplighter"|"base:beat_rose_regent"|"base:beat_sexton"|"base:beat_star_eater"|"base:beat_widow"|"base:beat_winter_queen"|"base:before_the_wick_is_out"|"base:better_together"|"base:by_a_thread"|"base:dusk"|"base:every_calling"|"base:every_keeper"|"base:first_steps"|"base:four_torches"|"base:grave_work"|"base:halfway_down"|"base:heavy_pockets"|"base:hollow_walls"|"base:it_clicks"|"base:it_had_teeth"|"base:light_feet"|"base:magpie"|"base:masterwork"|"base:nightfall"|"base:no_pot_spared"|"base:no_way_back"|"base:not_a_scratch"|"base:not_today"|"base:one_idea"|"base:pilgrim"|"base:pitch_black"|"base:shaken_and_stirred"|"base:stubborn"|"base:the_hard_way"|"base:the_hunter_hunted"|"base:the_lamp_relit"|"base:the_long_tally"|"base:three_small_lights"|"base:twenty_evenings"|"base:uncrowned"|"base:untouchable"|"base:well_met"|"base:won_as_alchemist"|"base:won_as_cleric"|"base:won_as_duelist"|"base:won_as_gravecaller"|"base:won_as_knight"|"base:won_as_pyromancer"|"base:won_as_ranger"|"base:won_as_tinker"|string
---@alias Id.classes "base:alchemist"|"base:cleric"|"base:duelist"|"base:gravecaller"|"base:knight"|"base:pyromancer"|"base:ranger"|"base:tinker"|string
---@alias Id.hud_widgets "base:aim"|"base:aim_progress"|"base:banner"|"base:bosses"|"base:coins"|"base:dialogue"|"base:dynamo"|"base:energy"|"base:flare"|"base:floor"|"base:health"|"base:hints"|"base:log"|"base:map"|"base:menu"|"base:names"|"base:next_brew"|"base:objective"|"base:party"|"base:prices"|"base:prompt"|"base:prompt_key"|"base:reactions"|"base:relics"|"base:rite"|"base:sandbox"|"base:shield"|"base:slots"|"base:souls"|"levels:level"|"levels:lives"|"levels:time"|"levels:wave"|"puzzles:held"|"puzzles:moves"|"puzzles:mushrooms"|"puzzles:title"|string
---@alias Kind "classes"|"enemies"|"weapons"|"items"|"projectiles"|"status_effects"|"props"|"tiles"|"room_generators"|"floor_plans"|"modes"|"chat_commands"|"hud_widgets"|"actions"|"systems"|"unlocks"|"stats"|"relics"|"synergies"|"branches"|"reactions"|"conditions"|"achievements"|"custom"
---@alias EventName "damage"|"loot"|"price"|"attack"|"heal"|"status"|"death"|"take"|"spawn"|"chat"|"join"|"tick"|"run_started"|"resumed"|"reloaded"|"run_ended"|"floor_opened"|"player_joined"|"player_left"|"player_returned"|"room_built"|"room_entered"|"spawned"|"damaged"|"died"|"enemy_died"|"player_died"|"interacted"|"taken"|"used"|"gear_gained"|"gear_lost"|"synergy_formed"|"reacted"|"ability_used"|"trigger_moment"|"triggered"|"dashed"|"sensed"|"path_ended"|"shot_ended"|"fired"|"widget_used"|"room_cleared"|"floor_cleared"|"event_chosen"|"secret_found"|"player_revived"|"shrine_used"|"wave"|"offer"|"level_started"|"level_cleared"|"wave_started"|"wave_cleared"|"life_lost"|"region_entered"|"region_left"|"lever_pulled"|"counter_changed"|"answered"|string
---@alias ComponentName "collider"|"hit_box"|"light"|"obstacle"|"pickup"|"interactive"|"bot_hint"|"sensor"|"shooter"|"spawner"|"path_follower"|"upgrades"|"strike"|"sign"|"lifetime"|"recharging_shield"|"tempered"|"look"|"name_plate"|"emitter"|"looping_sound"|"sight"|"companion"|"stand"|"named"|"lever"|"gate"

---This mod's lasting data for the run.
---@type table
storage = {}

---The run, and all that defines content.
---@class Game
---@field objective ObjectiveFields What the party should do now.
---@field floors_cleared integer Counted by the mode, for the summary.
---@field winner string Setting a team's name ends the run, which that team has won.
---@field results string[][] Rows for the summary in place of the party's, headings first; up to 9 of 5 texts.
---@field paused boolean While set, only commands, actions and menus work.
---@field seed integer The number that decides its floors.
---@field current_mode Mode The rules that it is played by.
---@field difficulty string One of the mode's `difficulties`, or empty if it has none.
---@field conditions string[] The ids of those that the party has chosen.
---@field options table What the plugin's command that opened the game has passed on, if one did.
---@field time number Seconds of play since the run began.
---@field floor integer The current floor, counted from 1.
---@field last_floor integer The number of floors that this run is meant to have.
---@field current_floor_plan FloorPlan What this floor is made of.
---@field rooms Room[] The rooms of this floor that have been built. A room is built when first entered. The starting room is the first.
---@field room_plans RoomPlan[] Those of all this floor's rooms, built or not, the starting room first.
---@field players Player[] Everyone in the run, living or dead, but for those who have left it.
---@field TILE integer Pixels along the side of a tile.
---@field BORDER integer Tiles that a room's outer wall is thick.
---@field API_VERSION integer The version of this API.
---@field Layer { NONE: integer, WALL: integer, PIT: integer, OBSTACLE: integer, PLAYER: integer, ENEMY: integer, PROP: integer, PICKUP: integer, TERRAIN: integer, ENTITIES: integer } What a tile or an entity is, joined with `|`: NONE 0, WALL 1, PIT 2, OBSTACLE 4, PLAYER 8, ENEMY 16, PROP 32, PICKUP 64, TERRAIN 7, ENTITIES 120.
---@field Side { NORTH: integer, EAST: integer, SOUTH: integer, WEST: integer } A sum of these is a set of doors: NORTH 8, EAST 4, SOUTH 2, WEST 1.
---@field ui Ui Makes widgets, as in `game.ui.text{ 'Hello' }`.
game = {}

---The entity with an id, unless it has been removed.
---@param id integer
---@return Entity?
function game.entity(id) end

---While paused, let one tick pass.
function game.step() end

---Replace the floor, and move every player to its start. `rooms` replaces its plan's.
---@param number integer Counted from 1. At least 1.
---@param rooms? RoomPlanFields[]?
---@param floor_plan? Id.floor_plans Empty chooses one.
---@overload fun(number: integer, rooms: RoomPlanFields[]?, named: { floor_plan?: Id.floor_plans })
---@overload fun(number: integer, named: { rooms?: RoomPlanFields[]?, floor_plan?: Id.floor_plans })
---@overload fun(named: { number: integer, rooms?: RoomPlanFields[]?, floor_plan?: Id.floor_plans })
function game.open_floor(number, rooms, floor_plan) end

---Put a mark on the room at a place of this floor, in place of one with the same name. A player sees it once that room, or a door to it, is on their map. With an `owner`, only that player does, and at once. An empty sprite takes the mark away.
---@param x integer
---@param y integer
---@param name string
---@param sprite Id.sprites A sprite.
---@param named? { owner?: Player? }
---@overload fun(x: integer, y: integer, name: string, named: { sprite: Id.sprites, owner?: Player? })
---@overload fun(x: integer, y: integer, named: { name: string, sprite: Id.sprites, owner?: Player? })
---@overload fun(x: integer, named: { y: integer, name: string, sprite: Id.sprites, owner?: Player? })
---@overload fun(named: { x: integer, y: integer, name: string, sprite: Id.sprites, owner?: Player? })
function game.mark_map(x, y, name, sprite, named) end

---Whether two teams fight. Unless it has been set, any two that differ do.
---@param team string
---@param other string
---@return boolean
function game.are_hostile(team, other) end

---Have two teams fight or not, both ways. A team may be set against itself.
---@param team string
---@param other string
---@param hostile boolean
function game.set_hostile(team, other, hostile) end

---Keep any value that `storage` takes for later runs on this server. nil forgets it. Each mod has names of its own, and may keep 128 kB.
---@param name string
---@param value any
function game.remember(name, value) end

---A copy of what `remember` has kept, or nil.
---@param name string
---@return any
function game.recall(name) end

---Enter on its leaderboard how long the party took for a level, named as players see it.
---@param level string
---@param seconds number
function game.record_time(level, seconds) end

---Every definition of a kind, or those with a tag.
---@param kind Kind
---@param tag? string
---@overload fun(kind: Kind, named: { tag?: string }): Content[]
---@overload fun(named: { kind: Kind, tag?: string }): Content[]
---@return Content[]
---@overload fun(kind: "classes", tag?: string): HeroClass[]
---@overload fun(kind: "enemies", tag?: string): Enemy[]
---@overload fun(kind: "weapons", tag?: string): Weapon[]
---@overload fun(kind: "items", tag?: string): Item[]
---@overload fun(kind: "projectiles", tag?: string): Projectile[]
---@overload fun(kind: "status_effects", tag?: string): StatusEffect[]
---@overload fun(kind: "props", tag?: string): Prop[]
---@overload fun(kind: "tiles", tag?: string): Tile[]
---@overload fun(kind: "room_generators", tag?: string): RoomGenerator[]
---@overload fun(kind: "floor_plans", tag?: string): FloorPlan[]
---@overload fun(kind: "modes", tag?: string): Mode[]
---@overload fun(kind: "chat_commands", tag?: string): ChatCommand[]
---@overload fun(kind: "hud_widgets", tag?: string): HudWidget[]
---@overload fun(kind: "actions", tag?: string): Action[]
---@overload fun(kind: "systems", tag?: string): System[]
---@overload fun(kind: "unlocks", tag?: string): Unlock[]
---@overload fun(kind: "stats", tag?: string): Stat[]
---@overload fun(kind: "relics", tag?: string): Relic[]
---@overload fun(kind: "synergies", tag?: string): Synergy[]
---@overload fun(kind: "branches", tag?: string): Branch[]
---@overload fun(kind: "reactions", tag?: string): Reaction[]
---@overload fun(kind: "conditions", tag?: string): RunCondition[]
---@overload fun(kind: "achievements", tag?: string): Achievement[]
---@overload fun(kind: "custom", tag?: string): Custom[]
function game.content(kind, tag) end

---The definition with an id, if it is of that kind.
---@param kind Kind
---@param id string
---@return Content?
---@overload fun(kind: "classes", id: string): HeroClass
---@overload fun(kind: "enemies", id: string): Enemy
---@overload fun(kind: "weapons", id: string): Weapon
---@overload fun(kind: "items", id: string): Item
---@overload fun(kind: "projectiles", id: string): Projectile
---@overload fun(kind: "status_effects", id: string): StatusEffect
---@overload fun(kind: "props", id: string): Prop
---@overload fun(kind: "tiles", id: string): Tile
---@overload fun(kind: "room_generators", id: string): RoomGenerator
---@overload fun(kind: "floor_plans", id: string): FloorPlan
---@overload fun(kind: "modes", id: string): Mode
---@overload fun(kind: "chat_commands", id: string): ChatCommand
---@overload fun(kind: "hud_widgets", id: string): HudWidget
---@overload fun(kind: "actions", id: string): Action
---@overload fun(kind: "systems", id: string): System
---@overload fun(kind: "unlocks", id: string): Unlock
---@overload fun(kind: "stats", id: string): Stat
---@overload fun(kind: "relics", id: string): Relic
---@overload fun(kind: "synergies", id: string): Synergy
---@overload fun(kind: "branches", id: string): Branch
---@overload fun(kind: "reactions", id: string): Reaction
---@overload fun(kind: "conditions", id: string): RunCondition
---@overload fun(kind: "achievements", id: string): Achievement
---@overload fun(kind: "custom", id: string): Custom
function game.find(kind, id) end

---Whether a weapon, item or relic needs no unlock, or one that a player has.
---@param gear Gear|Relic|GearFields
---@return boolean
function game.has_unlocked(gear) end

---One of some definitions, by weight; nil if there is none with any.
---@param options Content[]
---@return Content?
function game.choose(options) end

---The entities in occupied rooms that have a component, each with its own copy.
---@param component ComponentName
---@return [Entity, any][]
function game.having(component) end

---Hear every event of a type.
---@param event EventName
---@param handler fun(event: any): any
---@overload fun(event: "damage", handler: fun(event: Damage))
---@overload fun(event: "loot", handler: fun(event: Loot))
---@overload fun(event: "price", handler: fun(event: Price))
---@overload fun(event: "attack", handler: fun(event: Attack))
---@overload fun(event: "heal", handler: fun(event: Heal))
---@overload fun(event: "status", handler: fun(event: Status))
---@overload fun(event: "death", handler: fun(event: Death))
---@overload fun(event: "take", handler: fun(event: Take))
---@overload fun(event: "spawn", handler: fun(event: Spawn))
---@overload fun(event: "chat", handler: fun(event: Chat))
---@overload fun(event: "join", handler: fun(event: Join))
---@overload fun(event: "tick", handler: fun(event: Tick))
---@overload fun(event: "run_started", handler: fun(event: RunStarted))
---@overload fun(event: "resumed", handler: fun(event: Resumed))
---@overload fun(event: "reloaded", handler: fun(event: Reloaded))
---@overload fun(event: "run_ended", handler: fun(event: RunEnded))
---@overload fun(event: "floor_opened", handler: fun(event: FloorOpened))
---@overload fun(event: "player_joined", handler: fun(event: PlayerJoined))
---@overload fun(event: "player_left", handler: fun(event: PlayerLeft))
---@overload fun(event: "player_returned", handler: fun(event: PlayerReturned))
---@overload fun(event: "room_built", handler: fun(event: RoomBuilt))
---@overload fun(event: "room_entered", handler: fun(event: RoomEntered))
---@overload fun(event: "spawned", handler: fun(event: Spawned))
---@overload fun(event: "damaged", handler: fun(event: Damaged))
---@overload fun(event: "died", handler: fun(event: Died))
---@overload fun(event: "enemy_died", handler: fun(event: EnemyDied))
---@overload fun(event: "player_died", handler: fun(event: PlayerDied))
---@overload fun(event: "interacted", handler: fun(event: Interacted))
---@overload fun(event: "taken", handler: fun(event: Taken))
---@overload fun(event: "used", handler: fun(event: Used))
---@overload fun(event: "gear_gained", handler: fun(event: GearGained))
---@overload fun(event: "gear_lost", handler: fun(event: GearLost))
---@overload fun(event: "synergy_formed", handler: fun(event: SynergyFormed))
---@overload fun(event: "reacted", handler: fun(event: Reacted))
---@overload fun(event: "ability_used", handler: fun(event: AbilityUsed))
---@overload fun(event: "trigger_moment", handler: fun(event: TriggerMoment))
---@overload fun(event: "triggered", handler: fun(event: Triggered))
---@overload fun(event: "dashed", handler: fun(event: Dashed))
---@overload fun(event: "sensed", handler: fun(event: Sensed))
---@overload fun(event: "path_ended", handler: fun(event: PathEnded))
---@overload fun(event: "shot_ended", handler: fun(event: ShotEnded))
---@overload fun(event: "fired", handler: fun(event: Fired))
---@overload fun(event: "widget_used", handler: fun(event: WidgetUsed))
---@overload fun(event: "room_cleared", handler: fun(event: RoomCleared))
---@overload fun(event: "floor_cleared", handler: fun(event: FloorCleared))
---@overload fun(event: "event_chosen", handler: fun(event: EventChosen))
---@overload fun(event: "secret_found", handler: fun(event: SecretFound))
---@overload fun(event: "player_revived", handler: fun(event: PlayerRevived))
---@overload fun(event: "shrine_used", handler: fun(event: ShrineUsed))
---@overload fun(event: "wave", handler: fun(event: Wave))
---@overload fun(event: "offer", handler: fun(event: Offer))
---@overload fun(event: "level_started", handler: fun(event: LevelStarted))
---@overload fun(event: "level_cleared", handler: fun(event: LevelCleared))
---@overload fun(event: "wave_started", handler: fun(event: WaveStarted))
---@overload fun(event: "wave_cleared", handler: fun(event: WaveCleared))
---@overload fun(event: "life_lost", handler: fun(event: LifeLost))
---@overload fun(event: "region_entered", handler: fun(event: RegionEntered))
---@overload fun(event: "region_left", handler: fun(event: RegionLeft))
---@overload fun(event: "lever_pulled", handler: fun(event: LeverPulled))
---@overload fun(event: "counter_changed", handler: fun(event: CounterChanged))
---@overload fun(event: "answered", handler: fun(event: Answered))
function game.on(event, handler) end

---Stop a handler that was given to `on`, even for the event that is being heard.
---@param event EventName
---@param handler fun(event: any): any
function game.off(event, handler) end

---Queue an event. One of your own has a name with a colon, such as `mymod:opened`. Its handlers may change its fields or cancel it. Unless they do that, `afterwards` gets it.
---@param event EventName
---@param fields? table?
---@param afterwards? (fun(event: any): any)?
---@overload fun(event: EventName, fields: table?, named: { afterwards?: (fun(event: any): any)? })
---@overload fun(event: EventName, named: { fields?: table?, afterwards?: (fun(event: any): any)? })
---@overload fun(named: { event: EventName, fields?: table?, afterwards?: (fun(event: any): any)? })
function game.emit(event, fields, afterwards) end

---Call a function once, later.
---@param seconds number
---@param callback fun(): any
---@return Timer
function game.after(seconds, callback) end

---Call a function again and again, each time on the nearest tick, which keeps the rate. With 0 seconds that is on every tick, and otherwise at most 1,000 times a second.
---@param seconds number
---@param callback fun(): any
---@return Timer
function game.every(seconds, callback) end

---Show every player a banner.
---@param text string
---@param detail? string
---@overload fun(text: string, named: { detail?: string })
---@overload fun(named: { text: string, detail?: string })
function game.announce(text, detail) end

---Show widgets to a `player`, a `team` or all: on screen, over an `entity`, or in a `room`. Showing a name again, with the same player, team and entity, sends only what has changed. A `modal` one takes the input, can be left if it is `closable`, and `pauses` a solo game.
---@param name string
---@param content Widget
---@param named? { player?: Player?, team?: string, place?: string?, entity?: Entity?, room?: Room?, x?: number, y?: number, order?: integer, seconds?: number, modal?: boolean, closable?: boolean, pauses?: boolean, on_close?: (fun(player: Player): any)? }
---@overload fun(name: string, named: { content: Widget, player?: Player?, team?: string, place?: string?, entity?: Entity?, room?: Room?, x?: number, y?: number, order?: integer, seconds?: number, modal?: boolean, closable?: boolean, pauses?: boolean, on_close?: (fun(player: Player): any)? }): Window
---@overload fun(named: { name: string, content: Widget, player?: Player?, team?: string, place?: string?, entity?: Entity?, room?: Room?, x?: number, y?: number, order?: integer, seconds?: number, modal?: boolean, closable?: boolean, pauses?: boolean, on_close?: (fun(player: Player): any)? }): Window
---@return Window
function game.show(name, content, named) end

---The one that was shown with these, if it is open.
---@param name string
---@param named? { player?: Player?, team?: string, entity?: Entity? }
---@overload fun(named: { name: string, player?: Player?, team?: string, entity?: Entity? }): Window?
---@return Window?
function game.window(name, named) end

---Close the windows of a name: all of them, or those shown with what is given.
---@param name string
---@param named? { player?: Player?, team?: string, entity?: Entity? }
---@overload fun(named: { name: string, player?: Player?, team?: string, entity?: Entity? })
function game.hide(name, named) end

---Add a player whom the server plays. A run may have 16.
---@param name string
---@param hero_class Id.classes
---@return Player
function game.add_bot(name, hero_class) end

---Take one out of the run for good.
---@param player Player
function game.remove_bot(player) end

---Give new values to fields of a definition, as the mod loads. `kind` is such as `enemies`. `on` adds to its handlers, and `components` replaces only those that are named.
---@param kind Kind
---@param id string
---@param fields table
function game.change(kind, id, fields) end

---Declare a setting that the host can edit, and get its value. A change reloads the mod.
---@param name string Letters, digits and `_`.
---@param fields SettingFields
---@return any
function game.setting(name, fields) end

---A text that each player reads in their own language. `{name}` is one of the arguments. It gives the English, and is translated wherever that is shown whole.
---@param text string
---@param arguments? table?
---@overload fun(text: string, named: { arguments?: table? }): string
---@overload fun(named: { text: string, arguments?: table? }): string
---@return string
function game.tr(text, arguments) end

---As `tr`, in the form that suits the count `{n}`.
---@param singular string
---@param plural string
---@param n integer
---@param arguments? table?
---@overload fun(singular: string, plural: string, n: integer, named: { arguments?: table? }): string
---@overload fun(singular: string, plural: string, named: { n: integer, arguments?: table? }): string
---@overload fun(singular: string, named: { plural: string, n: integer, arguments?: table? }): string
---@overload fun(named: { singular: string, plural: string, n: integer, arguments?: table? }): string
---@return string
function game.trn(singular, plural, n, arguments) end

---As the translatable text that it was, unless it is also a player's name.
---@param text string
---@return string
function game.restored(text) end

---The whole id of something of this mod's, as events and definitions give it.
---@param name string Such as `bullet`.
---@return string
function game.id(name) end

---Whether a mod or plugin that `mod.toml` names as optional is loaded.
---@param name string
---@return boolean
function game.has_mod(name) end

---In a file of `tests/`: a test, in a run of its own. `game.wait` lets time pass. It is played in an empty room, or if a mode is given, on that mode's own floor.
---@param name string
---@param body fun(bench: Bench): any
---@param named? { players?: integer, hero_class?: string, mode?: string, seed?: integer, seconds?: number, friendly_fire?: boolean, conditions?: string[] }
---@overload fun(name: string, named: { body: (fun(bench: Bench): any), players?: integer, hero_class?: string, mode?: string, seed?: integer, seconds?: number, friendly_fire?: boolean, conditions?: string[] })
---@overload fun(named: { name: string, body: (fun(bench: Bench): any), players?: integer, hero_class?: string, mode?: string, seed?: integer, seconds?: number, friendly_fire?: boolean, conditions?: string[] })
function game.test(name, body, named) end

---What a player plays as.
---@param id string
---@param fields HeroClassFields
function game.hero_class(id, fields) end

---With no behaviour, it chases. With the default tags, it turns up in fights.
---@param id string
---@param fields EnemyFields
function game.enemy(id, fields) end

---It shoots if it has a projectile, and is swung if not.
---@param id string
---@param fields WeaponFields
function game.weapon(id, fields) end

---Active if it has `use`. Its handlers and factors work while it is carried.
---@param id string
---@param fields ItemFields
function game.item(id, fields) end

---What weapons and enemies shoot.
---@param id string
---@param fields ProjectileFields
function game.projectile(id, fields) end

---A passing state of an entity. Giving it again starts its time afresh.
---@param id string
---@param fields StatusEffectFields
function game.status_effect(id, fields) end

---Furniture, decoration, a trap or a pickup.
---@param id string
---@param fields PropFields
function game.prop(id, fields) end

---A kind of ground or wall. A sheet with an `edges` animation is auto-tiled.
---@param id string
---@param fields TileFields
function game.tile(id, fields) end

---Furnishes a room. Whatever it paints, every door and open tile stays reachable on foot.
---@param id string
---@param fields RoomGeneratorFields
function game.room_generator(id, fields) end

---Which rooms a floor has, and what they are made of.
---@param id string
---@param fields FloorPlanFields
function game.floor_plan(id, fields) end

---The rules of a run. The one with the greatest weight is played unless another is chosen.
---@param id string
---@param fields ModeFields
function game.mode(id, fields) end

---Typed in chat as a slash and the id's name.
---@param id string
---@param fields ChatCommandFields
function game.chat_command(id, fields) end

---A part of the HUD: a line of text, a bar, or any tree of widgets. All the HUD is such.
---@param id string
---@param fields HudWidgetFields
function game.hud_widget(id, fields) end

---Something to do with a key, which each player can rebind.
---@param id string
---@param fields ActionFields
function game.action(id, fields) end

---Acts on each entity that has a component, in the rooms where players are.
---@param id string
---@param fields SystemFields
function game.system(id, fields) end

---What a profile buys with embers or earns, and then has in every run.
---@param id string
---@param fields UnlockFields
function game.unlock(id, fields) end

---A number that each entity has, and that gear, relics and status effects change.
---@param id string
---@param fields StatFields
function game.stat(id, fields) end

---It takes no slot, stacks, and is kept for the run. With the default tags, it is offered.
---@param id string
---@param fields RelicFields
function game.relic(id, fields) end

---A named change that a player has while holding certain things together.
---@param id string
---@param fields SynergyFields
function game.synergy(id, fields) end

---What an anvil can work into one copy of a weapon. It counts while that is held.
---@param id string
---@param fields BranchFields
function game.branch(id, fields) end

---What two status effects make when they meet on one enemy.
---@param id string
---@param fields ReactionFields
function game.reaction(id, fields) end

---A way in which a party may make a run harder, in the lobby. It has records of its own.
---@param id string
---@param fields RunConditionFields
function game.run_condition(id, fields) end

---Earned by a profile once `Player.advance` has brought it to its goal.
---@param id string
---@param fields AchievementFields
function game.achievement(id, fields) end

---The change of x and y that goes `distance` towards `angle`.
---@param angle number
---@param distance number
---@return number
---@return number
function game.offset(angle, distance) end

---The angle of a change of x and y, from -180 to 180.
---@param dx number
---@param dy number
---@return number
function game.direction(dx, dy) end

---The shortest turn from one angle to another, from -180 to 180.
---@param start number
---@param goal number
---@return number
function game.turn(start, goal) end

---The tiles of a rectangle, from its south-west corner.
---@param x integer A number of tiles. -256 to 256.
---@param y integer A number of tiles. -256 to 256.
---@param width integer A number of tiles. -256 to 256.
---@param height integer A number of tiles. -256 to 256.
---@return [integer, integer][]
function game.rectangle(x, y, width, height) end

---The tiles from one to another. In a thin line, each shares a side with the next.
---@param start [integer, integer]
---@param goal [integer, integer]
---@param thickness? integer In tiles. 1 to 16. Default: 1.
---@overload fun(start: [integer, integer], goal: [integer, integer], named: { thickness?: integer }): [integer, integer][]
---@overload fun(start: [integer, integer], named: { goal: [integer, integer], thickness?: integer }): [integer, integer][]
---@overload fun(named: { start: [integer, integer], goal: [integer, integer], thickness?: integer }): [integer, integer][]
---@return [integer, integer][]
function game.line(start, goal, thickness) end

---The tiles of a disc around one.
---@param x integer A number of tiles. -256 to 256.
---@param y integer A number of tiles. -256 to 256.
---@param radius number In tiles. 0 to 128.
---@return [integer, integer][]
function game.circle(x, y, radius) end

---The tiles on and within the lines that join these in a ring.
---@param corners [integer, integer][]
---@return [integer, integer][]
function game.polygon(corners) end

---Those of a shape's tiles that touch its outside, if only at a corner.
---@param cells [integer, integer][]
---@return [integer, integer][]
function game.outline(cells) end

---The functions that a Python plugin offers to mods.
---@param name string
---@return any
---@overload fun(name: "levels"): Plugin_levels
function game.plugin(name) end

---Run a function that can `game.wait`, from next tick on.
---@param body fun(): any
function game.start(body) end

---Sleep, in a behaviour or in `game.start`'s function.
---@param seconds number
function game.wait(seconds) end

---A node that runs each in turn, and fails as soon as one does.
---@param ... fun(self: Entity): boolean?
---@return fun(self: Entity): boolean?
function game.sequence(...) end

---A node that tries each in turn until one does not fail.
---@param ... fun(self: Entity): boolean?
---@return fun(self: Entity): boolean?
function game.selector(...) end

---A node that takes no time, and fails unless the test holds.
---@param test fun(self: Entity): boolean
---@return fun(self: Entity): boolean?
function game.condition(test) end

---A node that runs another, but drops it and fails once the test holds. The test is made at the start, and ten times a second.
---@param test fun(self: Entity): boolean
---@param node fun(self: Entity): boolean?
---@return fun(self: Entity): boolean?
function game.interrupt(test, node) end

---A node that runs another again and again, with a tick between.
---@param node fun(self: Entity): boolean?
---@return fun(self: Entity): boolean?
function game.forever(node) end

---A tree of widgets that `game.show` has shown.
---@class Window
---@field is_open boolean false once it is closed, its time is up, or what it is anchored to has gone.
local Window = {}

---Change fields of the widget with an id. For any others, show the window again.
---@param id string
---@param named? { text?: string?, value?: any, colour?: string?, sprite?: Id.sprites?, tooltip?: string?, visible?: boolean?, enabled?: boolean?, selected?: boolean?, children?: Widget[]? }
---@overload fun(self: Window, named: { id: string, text?: string?, value?: any, colour?: string?, sprite?: Id.sprites?, tooltip?: string?, visible?: boolean?, enabled?: boolean?, selected?: boolean?, children?: Widget[]? })
function Window:set(id, named) end

---The `value` of the widget with an id, as a player may have changed it.
---@param id string
---@return any
function Window:value(id) end

---Take it off the screen.
function Window:close() end

---A projectile in the air. After its end it reads as it last did, and takes no change.
---@class Shot
---@field angle number Which way it flies.
---@field speed number Pixels a second.
---@field damage number Of its hit.
---@field size number Its width.
---@field tint string White is none.
---@field seconds number That it has left.
---@field pierce integer How many more it passes through.
---@field bounces integer How often it may still bounce off walls.
---@field homing number Degrees a second that it turns to a foe.
---@field source Entity? Whose it is. With another, it changes sides too.
---@field id integer A number that no other shot in the air has.
---@field projectile string Its definition's id.
---@field alive boolean Whether it is still in the air.
---@field x number Pixels from the room's west edge.
---@field y number Pixels from the room's south edge.
local Shot = {}

---Put it at a point, from which it flies on.
---@param x number
---@param y number
function Shot:move_to(x, y) end

---End it now.
function Shot:remove() end

---A player's own copy of a weapon or an item, or its copies of a relic, synergy or branch.
---@class Holding
---@field level integer Of a weapon or an item. For the others it stays 1.
---@field data table Lasting state, which a weapon or item takes along.
---@field definition Content What it is.
---@field copies integer Those that count, which for a relic is at most its `most_copies`.
---@field branches string[] The ids of those that a weapon has.
local Holding = {}

---One of its definition's `numbers`, for this many copies.
---@param name string
---@return number
function Holding:number(name) end

---Work a branch into a weapon.
---@param branch Id.branches A branch.
function Holding:add_branch(branch) end

---A room being generated: open ground inside a wall with doorways. Paint with a tile's id, or with `ground`, `wall`, `pit` or `paving` for the floor's own. The outer wall, the doorways and the tiles just inside them cannot be blocked.
---@class Layout
---@field plan RoomPlan The room's type, and its place on the floor.
---@field floor integer The floor, counted from 1.
---@field floor_plan FloorPlan? That of its floor, if it is on one.
---@field width integer In tiles, with the outer wall.
---@field height integer In tiles, with the outer wall.
---@field centre [integer, integer] The middle tile.
---@field doors Door[] Its doorways.
---@field generator RoomGenerator? The one that is painting it.
---@field darkness number Dims the light where nothing shines; 1 is black.
local Layout = {}

---What a tile is painted with. Beyond the room, all is wall.
---@param cell [integer, integer]
---@return string
function Layout:painted(cell) end

---Every tile within the outer wall, less a margin.
---@param margin? integer A number of tiles. -256 to 256. Default: 0.
---@overload fun(self: Layout, named: { margin?: integer }): [integer, integer][]
---@return [integer, integer][]
function Layout:inside(margin) end

---Whether a tile is bare ground or paving, with nothing placed and no doorway near.
---@param cell [integer, integer]
---@return boolean
function Layout:is_free(cell) end

---From now on these tiles take no paint but ground and paving, and are not free.
---@param cells [integer, integer][]
function Layout:keep_clear(cells) end

---Give these tiles another kind.
---@param tile Id.tiles
---@param cells [integer, integer][]
function Layout:paint(tile, cells) end

---Have a prop, enemy, weapon or item stand on a tile, with any further components. If the floor plan has a `Substitute` for it, that stands there instead.
---@param thing Id.things An enemy, prop, weapon or item.
---@param x number In tiles; whole numbers are a tile's centre. 0 to 128.
---@param y number In tiles; whole numbers are a tile's centre. 0 to 128.
---@param components? Components
---@overload fun(self: Layout, thing: Id.things, x: number, y: number, named: { components?: Components })
---@overload fun(self: Layout, thing: Id.things, x: number, named: { y: number, components?: Components })
---@overload fun(self: Layout, thing: Id.things, named: { x: number, y: number, components?: Components })
---@overload fun(self: Layout, named: { thing: Id.things, x: number, y: number, components?: Components })
function Layout:place(thing, x, y, components) end

---Name a path for `PathFollower`. With one point, it marks a place.
---@param name string
---@param points [number, number][]
function Layout:add_path(name, points) end

---The tiles that a fill from this one would paint.
---@param cell [integer, integer]
---@return [integer, integer][]
function Layout:region(cell) end

---A shape with a ragged edge.
---@param cells [integer, integer][]
---@param amount? number From none to all. 0 to 1. Default: 0.5.
---@overload fun(self: Layout, cells: [integer, integer][], named: { amount?: number }): [integer, integer][]
---@overload fun(self: Layout, named: { cells: [integer, integer][], amount?: number }): [integer, integer][]
---@return [integer, integer][]
function Layout:roughened(cells, amount) end

---Paint a share of these tiles, each with a kind that is chosen by weight.
---@param weights table<string, number>
---@param cells [integer, integer][]
---@param share? number From none to all. 0 to 1. Default: 1.
---@overload fun(self: Layout, weights: table<string, number>, cells: [integer, integer][], named: { share?: number })
---@overload fun(self: Layout, weights: table<string, number>, named: { cells: [integer, integer][], share?: number })
---@overload fun(self: Layout, named: { weights: table<string, number>, cells: [integer, integer][], share?: number })
function Layout:scatter(weights, cells, share) end

---On a share of those tiles that are free, place things that are chosen by weight.
---@param weights table<string, number>
---@param cells [integer, integer][]
---@param share? number From none to all. 0 to 1. Default: 1.
---@overload fun(self: Layout, weights: table<string, number>, cells: [integer, integer][], named: { share?: number })
---@overload fun(self: Layout, weights: table<string, number>, named: { cells: [integer, integer][], share?: number })
---@overload fun(self: Layout, named: { weights: table<string, number>, cells: [integer, integer][], share?: number })
function Layout:strew(weights, cells, share) end

---Doors and things that cannot be walked to, things in walls, and broken paths.
---@return Problem[]
function Layout:problems() end

---These tiles, and their mirror images in the other three quarters of the room.
---@param cells [integer, integer][]
---@return [integer, integer][]
function Layout:mirrored(cells) end

---A rounded, uneven patch of about `size` tiles around one.
---@param x integer A number of tiles. -256 to 256.
---@param y integer A number of tiles. -256 to 256.
---@param size integer Tiles. 0 to 16384.
---@return [integer, integer][]
function Layout:blob(x, y, size) end

---A call that is still to come.
---@class Timer
local Timer = {}

---Have it never come.
function Timer:cancel() end

---One room of the current floor. Points are in pixels from its south-west corner.
---@class Room
---@field data table Lasting state of your own.
---@field music string Played in a loop to those inside.
---@field darkness number Dims the light where nothing shines; 1 is black.
---@field zoom number Enlarges the view of it, for a small room.
---@field locked boolean While set, its doors let players in and nobody out.
---@field waypoint boolean Players may travel between such rooms, by the map.
---@field hidden_doors integer A sum of the `Side`s that the map leaves out.
---@field fog boolean A player is then sent only the foes in its side's `Sight`.
---@field game Game The run.
---@field plan RoomPlan Its type, and its place on the floor.
---@field width integer In pixels.
---@field height integer In pixels.
---@field doors Door[] Its doorways.
---@field paths table<string, [number, number][]> The points of each path that its generator has named.
---@field centre [number, number] Its middle, as x and y.
---@field players Player[] The living players inside. With none, the room sleeps.
---@field has_dormant_enemies boolean Whether any is out of play here while its mod is off. Such a fight is not over.
local Room = {}

---Everything alive on the layers of a mask.
---@param mask? integer A sum of `Layer` values, or such as `foes`. At least 0. Default: 120.
---@overload fun(self: Room, named: { mask?: integer }): Entity[]
---@return Entity[]
function Room:entities(mask) end

---What has its hit box within `radius` of a point, nearest first. 0 asks what is there.
---@param x number
---@param y number
---@param radius number
---@param mask? integer A sum of `Layer` values, or such as `foes`. At least 0. Default: 120.
---@overload fun(self: Room, x: number, y: number, radius: number, named: { mask?: integer }): Entity[]
---@overload fun(self: Room, x: number, y: number, named: { radius: number, mask?: integer }): Entity[]
---@overload fun(self: Room, x: number, named: { y: number, radius: number, mask?: integer }): Entity[]
---@overload fun(self: Room, named: { x: number, y: number, radius: number, mask?: integer }): Entity[]
---@return Entity[]
function Room:near(x, y, radius, mask) end

---How far a line goes before it meets a layer of the mask, and the entity if it is one.
---@param x number
---@param y number
---@param angle number
---@param length number
---@param mask? integer A sum of `Layer` values, or such as `foes`. At least 0. Default: 1.
---@overload fun(self: Room, x: number, y: number, angle: number, length: number, named: { mask?: integer }): number, Entity?
---@overload fun(self: Room, x: number, y: number, angle: number, named: { length: number, mask?: integer }): number, Entity?
---@overload fun(self: Room, x: number, y: number, named: { angle: number, length: number, mask?: integer }): number, Entity?
---@overload fun(self: Room, x: number, named: { y: number, angle: number, length: number, mask?: integer }): number, Entity?
---@overload fun(self: Room, named: { x: number, y: number, angle: number, length: number, mask?: integer }): number, Entity?
---@return number
---@return Entity?
function Room:ray(x, y, angle, length, mask) end

---Whether no wall is between two points.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@return boolean
function Room:in_sight(x, y, to_x, to_y) end

---Whether a point is outside of a team's fog.
---@param team string
---@param x number
---@param y number
---@return boolean
function Room:is_seen_by(team, x, y) end

---Up to 256 shots around a point, nearest first; or only those that can harm an entity.
---@param x number
---@param y number
---@param radius number
---@param named? { harming?: Entity? }
---@overload fun(self: Room, x: number, y: number, named: { radius: number, harming?: Entity? }): Shot[]
---@overload fun(self: Room, x: number, named: { y: number, radius: number, harming?: Entity? }): Shot[]
---@overload fun(self: Room, named: { x: number, y: number, radius: number, harming?: Entity? }): Shot[]
---@return Shot[]
function Room:shots_near(x, y, radius, named) end

---The centre of every tile that can be walked on, doorways aside.
---@return [number, number][]
function Room:open_points() end

---The id of the tile under a point.
---@param x number
---@param y number
---@return string
function Room:tile_at(x, y) end

---Change the tile under a point. Whoever stood there is pushed out.
---@param x number
---@param y number
---@param tile Id.tiles A tile.
function Room:set_tile(x, y, tile) end

---As `set_tile`, for many tiles at once, counted as in a layout.
---@param tile Id.tiles
---@param cells [integer, integer][]
function Room:paint(tile, cells) end

---Put an enemy, prop, weapon or item at a point, or as near to it as it fits.
---@param thing Id.things An enemy, prop, weapon or item.
---@param x number
---@param y number
---@return Entity
function Room:spawn(thing, x, y) end

---Toss out a reward, once the `Loot` filter has had its say.
---@param thing Id.things An enemy, prop, weapon or item.
---@param x number
---@param y number
---@param named? { count?: integer, source?: Entity?, owner?: Player? }
---@overload fun(self: Room, thing: Id.things, x: number, named: { y: number, count?: integer, source?: Entity?, owner?: Player? })
---@overload fun(self: Room, thing: Id.things, named: { x: number, y: number, count?: integer, source?: Entity?, owner?: Player? })
---@overload fun(self: Room, named: { thing: Id.things, x: number, y: number, count?: integer, source?: Entity?, owner?: Player? })
function Room:drop(thing, x, y, named) end

---Hit what is around a point, but for the source and what a wall shields. With no `mask`, that is the source's foes, or with no source, enemies and props.
---@param x number
---@param y number
---@param radius number
---@param damage number
---@param damage_type? string Default: "plain".
---@param named? { source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer }
---@overload fun(self: Room, x: number, y: number, radius: number, damage: number, named: { damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer })
---@overload fun(self: Room, x: number, y: number, radius: number, named: { damage: number, damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer })
---@overload fun(self: Room, x: number, y: number, named: { radius: number, damage: number, damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer })
---@overload fun(self: Room, x: number, named: { y: number, radius: number, damage: number, damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer })
---@overload fun(self: Room, named: { x: number, y: number, radius: number, damage: number, damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects, mask?: integer })
function Room:blast(x, y, radius, damage, damage_type, named) end

---End the shots of some layers around a point, and tell how many there were.
---@param x number
---@param y number
---@param radius number
---@param mask? integer A sum of `Layer` values, or such as `foes`. At least 0. Default: 16.
---@overload fun(self: Room, x: number, y: number, radius: number, named: { mask?: integer }): integer
---@overload fun(self: Room, x: number, y: number, named: { radius: number, mask?: integer }): integer
---@overload fun(self: Room, x: number, named: { y: number, radius: number, mask?: integer }): integer
---@overload fun(self: Room, named: { x: number, y: number, radius: number, mask?: integer }): integer
---@return integer
function Room:clear_shots(x, y, radius, mask) end

---Show an effect repeated along a line. Its anchor is the middle of its left edge.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param sprite Id.sprites A sprite.
function Room:beam(x, y, to_x, to_y, sprite) end

---Show an effect at a point, play a sound, or shake the view by some pixels.
---@param x number
---@param y number
---@param sprite? Id.sprites A sprite.
---@param sound? Id.sounds A sound.
---@param named? { angle?: number, shake?: number }
---@overload fun(self: Room, x: number, y: number, sprite: Id.sprites, named: { sound?: Id.sounds, angle?: number, shake?: number })
---@overload fun(self: Room, x: number, y: number, named: { sprite?: Id.sprites, sound?: Id.sounds, angle?: number, shake?: number })
---@overload fun(self: Room, x: number, named: { y: number, sprite?: Id.sprites, sound?: Id.sounds, angle?: number, shake?: number })
---@overload fun(self: Room, named: { x: number, y: number, sprite?: Id.sprites, sound?: Id.sounds, angle?: number, shake?: number })
function Room:effect(x, y, sprite, sound, named) end

---Something in a room. Once removed it can still be read, and changing it does nothing.
---@class Entity
---@field data table Lasting state, which outlives a behaviour.
---@field health number Setting it to 0 kills it.
---@field max_health number The most that healing gives it.
---@field speed number Pixels a second, before items and status effects.
---@field facing number An angle. A player faces its aim.
---@field touch_damage number Dealt to a foe who touches it; with no team, to a player.
---@field invulnerable boolean While set, it loses no health.
---@field vulnerability number A factor on damage taken, before items and status effects.
---@field light_radius number Of its definition's `Light`; 0 puts it out.
---@field price integer What it costs to take, or 0.
---@field owner Player? If set, the only player who sees it and can take it.
---@field team string Any word. It begins as `players` or `enemies`, and for a prop as none.
---@field master Entity? If set, the source of its hits, but for its touch.
---@field immune_seconds number For so long no hit lands, as after a dash, a wound or a door.
---@field tint string Multiplies its sprite's colours.
---@field scale number Of its sprite alone; its boxes stay.
---@field turn number Degrees by which its sprite is turned anticlockwise.
---@field opacity number Of its sprite.
---@field id integer A number that no other entity of the run has.
---@field definition Thing What it is. `definition.id` is such as `base:slime`.
---@field game Game The run.
---@field room Room The room that it is in.
---@field x number Pixels from the room's west edge. `move_to` changes it.
---@field y number Pixels from the room's south edge. `move_to` changes it.
---@field layer integer PLAYER, ENEMY, PROP or PICKUP; NONE for a dead player.
---@field lag number Seconds until a player's inputs answer what is shown now. For all else it is 0. A script that judges a dodge itself waits so long. Shots, touches and blasts already do.
---@field foes integer The teams that are hostile to its own, as a mask for `room.near` and the like. A prop with no team is on its master's side, or else on that of `players`.
---@field friends integer All other teams, its own among them, as such a mask.
---@field targets integer What its attacks hit, as such a mask: foes, props, and with friendly fire friends.
---@field is_player boolean Whether it is a `Player`, and so has those fields too.
---@field alive boolean false once it is removed, and for a player who is dead.
local Entity = {}

---This entity's own copy of a component, if it has one.
---@param component ComponentName
---@return any?
---@overload fun(self: Entity, component: "collider"): Collider?
---@overload fun(self: Entity, component: "hit_box"): HitBox?
---@overload fun(self: Entity, component: "light"): Light?
---@overload fun(self: Entity, component: "obstacle"): Obstacle?
---@overload fun(self: Entity, component: "pickup"): Pickup?
---@overload fun(self: Entity, component: "interactive"): Interactive?
---@overload fun(self: Entity, component: "bot_hint"): BotHint?
---@overload fun(self: Entity, component: "sensor"): Sensor?
---@overload fun(self: Entity, component: "shooter"): Shooter?
---@overload fun(self: Entity, component: "spawner"): Spawner?
---@overload fun(self: Entity, component: "path_follower"): PathFollower?
---@overload fun(self: Entity, component: "upgrades"): Upgrades?
---@overload fun(self: Entity, component: "strike"): Strike?
---@overload fun(self: Entity, component: "sign"): Sign?
---@overload fun(self: Entity, component: "lifetime"): Lifetime?
---@overload fun(self: Entity, component: "recharging_shield"): RechargingShield?
---@overload fun(self: Entity, component: "tempered"): Tempered?
---@overload fun(self: Entity, component: "look"): Look?
---@overload fun(self: Entity, component: "name_plate"): NamePlate?
---@overload fun(self: Entity, component: "emitter"): Emitter?
---@overload fun(self: Entity, component: "looping_sound"): LoopingSound?
---@overload fun(self: Entity, component: "sight"): Sight?
---@overload fun(self: Entity, component: "companion"): Companion?
---@overload fun(self: Entity, component: "stand"): Stand?
---@overload fun(self: Entity, component: "named"): Named?
---@overload fun(self: Entity, component: "lever"): Lever?
---@overload fun(self: Entity, component: "gate"): Gate?
function Entity:get(component) end

---A stat's value, with all that changes it.
---@param stat Id.stats A stat.
---@return number
function Entity:stat(stat) end

---Give it components, in place of any of the same types.
---@param components Components
function Entity:add(components) end

---Take on another definition of the same kind. Its id, place and data stay.
---@param thing Id.things An enemy, prop, weapon or item.
function Entity:become(thing) end

---Become what its `Upgrades` names. false if there is none, or the player cannot pay.
---@param payer Player
---@return boolean
function Entity:upgrade(payer) end

---Hear the events of a type that name this entity. The handler gets the event alone.
---@param event EventName
---@param handler fun(event: any): any
---@overload fun(self: Entity, event: "damage", handler: fun(event: Damage))
---@overload fun(self: Entity, event: "loot", handler: fun(event: Loot))
---@overload fun(self: Entity, event: "price", handler: fun(event: Price))
---@overload fun(self: Entity, event: "attack", handler: fun(event: Attack))
---@overload fun(self: Entity, event: "heal", handler: fun(event: Heal))
---@overload fun(self: Entity, event: "status", handler: fun(event: Status))
---@overload fun(self: Entity, event: "death", handler: fun(event: Death))
---@overload fun(self: Entity, event: "take", handler: fun(event: Take))
---@overload fun(self: Entity, event: "spawn", handler: fun(event: Spawn))
---@overload fun(self: Entity, event: "chat", handler: fun(event: Chat))
---@overload fun(self: Entity, event: "join", handler: fun(event: Join))
---@overload fun(self: Entity, event: "tick", handler: fun(event: Tick))
---@overload fun(self: Entity, event: "run_started", handler: fun(event: RunStarted))
---@overload fun(self: Entity, event: "resumed", handler: fun(event: Resumed))
---@overload fun(self: Entity, event: "reloaded", handler: fun(event: Reloaded))
---@overload fun(self: Entity, event: "run_ended", handler: fun(event: RunEnded))
---@overload fun(self: Entity, event: "floor_opened", handler: fun(event: FloorOpened))
---@overload fun(self: Entity, event: "player_joined", handler: fun(event: PlayerJoined))
---@overload fun(self: Entity, event: "player_left", handler: fun(event: PlayerLeft))
---@overload fun(self: Entity, event: "player_returned", handler: fun(event: PlayerReturned))
---@overload fun(self: Entity, event: "room_built", handler: fun(event: RoomBuilt))
---@overload fun(self: Entity, event: "room_entered", handler: fun(event: RoomEntered))
---@overload fun(self: Entity, event: "spawned", handler: fun(event: Spawned))
---@overload fun(self: Entity, event: "damaged", handler: fun(event: Damaged))
---@overload fun(self: Entity, event: "died", handler: fun(event: Died))
---@overload fun(self: Entity, event: "enemy_died", handler: fun(event: EnemyDied))
---@overload fun(self: Entity, event: "player_died", handler: fun(event: PlayerDied))
---@overload fun(self: Entity, event: "interacted", handler: fun(event: Interacted))
---@overload fun(self: Entity, event: "taken", handler: fun(event: Taken))
---@overload fun(self: Entity, event: "used", handler: fun(event: Used))
---@overload fun(self: Entity, event: "gear_gained", handler: fun(event: GearGained))
---@overload fun(self: Entity, event: "gear_lost", handler: fun(event: GearLost))
---@overload fun(self: Entity, event: "synergy_formed", handler: fun(event: SynergyFormed))
---@overload fun(self: Entity, event: "reacted", handler: fun(event: Reacted))
---@overload fun(self: Entity, event: "ability_used", handler: fun(event: AbilityUsed))
---@overload fun(self: Entity, event: "trigger_moment", handler: fun(event: TriggerMoment))
---@overload fun(self: Entity, event: "triggered", handler: fun(event: Triggered))
---@overload fun(self: Entity, event: "dashed", handler: fun(event: Dashed))
---@overload fun(self: Entity, event: "sensed", handler: fun(event: Sensed))
---@overload fun(self: Entity, event: "path_ended", handler: fun(event: PathEnded))
---@overload fun(self: Entity, event: "shot_ended", handler: fun(event: ShotEnded))
---@overload fun(self: Entity, event: "fired", handler: fun(event: Fired))
---@overload fun(self: Entity, event: "widget_used", handler: fun(event: WidgetUsed))
---@overload fun(self: Entity, event: "room_cleared", handler: fun(event: RoomCleared))
---@overload fun(self: Entity, event: "floor_cleared", handler: fun(event: FloorCleared))
---@overload fun(self: Entity, event: "event_chosen", handler: fun(event: EventChosen))
---@overload fun(self: Entity, event: "secret_found", handler: fun(event: SecretFound))
---@overload fun(self: Entity, event: "player_revived", handler: fun(event: PlayerRevived))
---@overload fun(self: Entity, event: "shrine_used", handler: fun(event: ShrineUsed))
---@overload fun(self: Entity, event: "wave", handler: fun(event: Wave))
---@overload fun(self: Entity, event: "offer", handler: fun(event: Offer))
---@overload fun(self: Entity, event: "level_started", handler: fun(event: LevelStarted))
---@overload fun(self: Entity, event: "level_cleared", handler: fun(event: LevelCleared))
---@overload fun(self: Entity, event: "wave_started", handler: fun(event: WaveStarted))
---@overload fun(self: Entity, event: "wave_cleared", handler: fun(event: WaveCleared))
---@overload fun(self: Entity, event: "life_lost", handler: fun(event: LifeLost))
---@overload fun(self: Entity, event: "region_entered", handler: fun(event: RegionEntered))
---@overload fun(self: Entity, event: "region_left", handler: fun(event: RegionLeft))
---@overload fun(self: Entity, event: "lever_pulled", handler: fun(event: LeverPulled))
---@overload fun(self: Entity, event: "counter_changed", handler: fun(event: CounterChanged))
---@overload fun(self: Entity, event: "answered", handler: fun(event: Answered))
function Entity:on(event, handler) end

---Stop a handler that was given to `on`, even for the event that is being heard.
---@param event EventName
---@param handler fun(event: any): any
function Entity:off(event, handler) end

---Replace its behaviour, from the next tick on.
---@param behaviour (fun(self: Entity): boolean?)?
function Entity:behave(behaviour) end

---Give it its definition's behaviour back, from the start.
function Entity:restore_behaviour() end

---End its order now, as if the time had run out.
function Entity:wake() end

---Start an animation, and take on its hit box. Empty goes back to idle or move.
---@param animation string
function Entity:animate(animation) end

---Put it at a point, or as near to it as it fits.
---@param x number
---@param y number
function Entity:move_to(x, y) end

---Slide straight to a point, through anything. A player must be `actions_only`.
---@param x number
---@param y number
---@param seconds number
function Entity:glide(x, y, seconds) end

---Go to a room, by default to its centre.
---@param room Room
---@param x? number?
---@param y? number?
---@overload fun(self: Entity, room: Room, x: number?, named: { y?: number? })
---@overload fun(self: Entity, room: Room, named: { x?: number?, y?: number? })
---@overload fun(self: Entity, named: { room: Room, x?: number?, y?: number? })
function Entity:enter(room, x, y) end

---Give it an impulse, which friction fades. `lift` throws it upwards.
---@param angle number
---@param speed number
---@param named? { lift?: number }
---@overload fun(self: Entity, angle: number, named: { speed: number, lift?: number })
---@overload fun(self: Entity, named: { angle: number, speed: number, lift?: number })
function Entity:push(angle, speed, named) end

---Follow another entity at an offset, from room to room, and be removed with it.
---@param parent Entity
---@param x? number Default: 0.
---@param y? number Default: 0.
---@overload fun(self: Entity, parent: Entity, x: number, named: { y?: number })
---@overload fun(self: Entity, parent: Entity, named: { x?: number, y?: number })
---@overload fun(self: Entity, named: { parent: Entity, x?: number, y?: number })
function Entity:attach(parent, x, y) end

---Stop following.
function Entity:detach() end

---Queue a hit on this entity. Knockback is away from the source.
---@param amount number
---@param damage_type? string Default: "plain".
---@param named? { source?: Entity?, knockback?: number, status?: Id.status_effects }
---@overload fun(self: Entity, amount: number, named: { damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects })
---@overload fun(self: Entity, named: { amount: number, damage_type?: string, source?: Entity?, knockback?: number, status?: Id.status_effects })
function Entity:damage(amount, damage_type, named) end

---Give health back, up to the most.
---@param amount number
function Entity:heal(amount) end

---Give it a status effect, which may react with one that it has.
---@param status Id.status_effects A status effect.
---@param named? { source?: Entity? }
---@overload fun(self: Entity, named: { status: Id.status_effects, source?: Entity? })
function Entity:apply(status, named) end

---Whether it is under a status effect.
---@param status Id.status_effects A status effect.
---@return boolean
function Entity:has(status) end

---End a status effect, if it has that.
---@param status Id.status_effects A status effect.
function Entity:cure(status) end

---Have it die, past all filters, with a corpse and the events of a death.
function Entity:kill() end

---Take it out of the game without a death.
function Entity:remove() end

---Fire `count` shots, fanned over `spread` degrees; 360 makes a ring. Nothing is fired from inside a wall, or by an enemy that no player has on screen.
---@param projectile Id.projectiles A projectile.
---@param angle number
---@param named? { count?: integer, spread?: number, speed?: number?, damage?: number? }
---@overload fun(self: Entity, projectile: Id.projectiles, named: { angle: number, count?: integer, spread?: number, speed?: number?, damage?: number? })
---@overload fun(self: Entity, named: { projectile: Id.projectiles, angle: number, count?: integer, spread?: number, speed?: number?, damage?: number? })
function Entity:shoot(projectile, angle, named) end

---Fire one shot past the `Attack` filter, and get its handle if it was fired.
---@param projectile Id.projectiles A projectile.
---@param angle number
---@return Shot?
function Entity:launch(projectile, angle) end

---Show an effect that follows this entity, play a sound, or shake the view.
---@param sprite? Id.sprites A sprite.
---@param sound? Id.sounds A sound.
---@param named? { shake?: number }
---@overload fun(self: Entity, sprite: Id.sprites, named: { sound?: Id.sounds, shake?: number })
---@overload fun(self: Entity, named: { sprite?: Id.sprites, sound?: Id.sounds, shake?: number })
function Entity:effect(sprite, sound, named) end

---The nearest in its room that is of a hostile team and can be hurt.
---@return Entity?
function Entity:nearest_foe() end

---The nearest living player in its room. An enemy or its prop gets its nearest foe.
---@return Player?
function Entity:nearest_player() end

---How many pixels away another entity is.
---@param other Entity
---@return number
function Entity:distance_to(other) end

---The angle towards another entity.
---@param other Entity
---@return number
function Entity:angle_to(other) end

---The angle to the nearest player; with none there, the way that it faces.
---@return number
function Entity:angle_to_player() end

---Whether the other is in the same room, with no wall between.
---@param other Entity?
---@return boolean
function Entity:sees(other) end

---Whether a way leads to a point of its room, past the tiles and obstacles that stop it.
---@param x number
---@param y number
---@return boolean
function Entity:can_reach(x, y) end

---An order to stand still.
---@param seconds number
---@param named? { animation?: string }
---@overload fun(self: Entity, named: { seconds: number, animation?: string }): boolean
---@return boolean
function Entity:wait(seconds, named) end

---An order to come onto the nearest player's screen, and then warn of an attack.
---@param seconds number
---@param named? { animation?: string }
---@overload fun(self: Entity, named: { seconds: number, animation?: string }): boolean
---@return boolean
function Entity:telegraph(seconds, named) end

---An order to go for a target, until `within` that distance if one is given. With no target, that is the nearest foe, or for a prop with no team the nearest player.
---@param seconds? number Default: 1000000.
---@param named? { within?: number, pace?: number, animation?: string, target?: Entity? }
---@overload fun(self: Entity, named: { seconds?: number, within?: number, pace?: number, animation?: string, target?: Entity? }): boolean
---@return boolean
function Entity:chase(seconds, named) end

---An order to back away from a target, as in `chase`.
---@param seconds number
---@param named? { beyond?: number, pace?: number, animation?: string, target?: Entity? }
---@overload fun(self: Entity, named: { seconds: number, beyond?: number, pace?: number, animation?: string, target?: Entity? }): boolean
---@return boolean
function Entity:flee(seconds, named) end

---An order to go around a target, as in `chase`.
---@param seconds number
---@param named? { radius?: number, clockwise?: boolean, pace?: number, animation?: string, target?: Entity? }
---@overload fun(self: Entity, named: { seconds: number, radius?: number, clockwise?: boolean, pace?: number, animation?: string, target?: Entity? }): boolean
---@return boolean
function Entity:circle(seconds, named) end

---An order to take the shortest path to a point.
---@param x number
---@param y number
---@param named? { seconds?: number, pace?: number, animation?: string }
---@overload fun(self: Entity, x: number, named: { y: number, seconds?: number, pace?: number, animation?: string }): boolean
---@overload fun(self: Entity, named: { x: number, y: number, seconds?: number, pace?: number, animation?: string }): boolean
---@return boolean
function Entity:walk_to(x, y, named) end

---An order to go straight on. Its aim is reached if it meets a wall.
---@param angle number
---@param speed number
---@param seconds number
---@param named? { animation?: string }
---@overload fun(self: Entity, angle: number, speed: number, named: { seconds: number, animation?: string }): boolean
---@overload fun(self: Entity, angle: number, named: { speed: number, seconds: number, animation?: string }): boolean
---@overload fun(self: Entity, named: { angle: number, speed: number, seconds: number, animation?: string }): boolean
---@return boolean
function Entity:rush(angle, speed, seconds, named) end

---An order to go straight on for one tick, for a path that you work out yourself.
---@param angle number
---@param speed number
---@return boolean
function Entity:steer(angle, speed) end

---A player's character. It stays in the game when it dies.
---@class Player: Entity
---@field energy number What weapons and items use up. It refills by itself.
---@field coins integer Coins to spend in shops.
---@field embers integer Earned in this run. Its profile keeps them.
---@field actions_only boolean While set, it neither walks nor fights, and only actions and menus work.
---@field has_body boolean Without, it is `actions_only`, and nothing sees, finds or hits it.
---@field objective ObjectiveFields? Its own, in place of the game's. A bot goes there as it fights.
---@field music string Played to it in place of its room's.
---@field hidden_widgets string[] The ids of the HUD's widgets that it is not shown, such as `base:map`.
---@field is_bot boolean Whether the server itself plays it.
---@field prompt Prompt? What it could take, buy or use where it stands.
---@field open_menu Menu? The menu, cards or dialogue that it has yet to answer.
---@field name string What the player is called.
---@field aim [number, number] The point that the player is aiming at.
---@field slots (Gear|false)[] Two weapons, then two items.
---@field held Gear? What is in the selected slot.
---@field relics Thing[] Those that it has, each once, in the order in which it got them.
---@field synergies Content[] Those that it has.
---@field damage_taken number All the health that hits have taken from it in this run.
---@field charge number How far the held weapon is charged, from 0 to 1. Its `use` and `Used` still read this.
---@field watched Player? While it is dead, the living player on whom its screen is, if there is one.
local Player = {}

---Whether something in the same room is on this player's screen, wherever they aim.
---@param entity Entity
---@return boolean
function Player:has_in_view(entity) end

---Whether its profile has that.
---@param unlock Id.unlocks An unlock.
---@return boolean
function Player:has_unlock(unlock) end

---Bring it nearer to an achievement's goal.
---@param achievement Id.achievements An achievement.
---@param amount? integer To add. At least 0. Default: 1.
---@overload fun(self: Player, achievement: Id.achievements, named: { amount?: integer })
---@overload fun(self: Player, named: { achievement: Id.achievements, amount?: integer })
function Player:advance(achievement, amount) end

---How far it has advanced one in this run.
---@param achievement Id.achievements An achievement.
---@return integer
function Player:progress(achievement) end

---Add to a counter in its records, such as `puzzles:mushrooms_collected`.
---@param name string
---@param amount? number To add. At least 0. Default: 1.
---@overload fun(self: Player, name: string, named: { amount?: number })
---@overload fun(self: Player, named: { name: string, amount?: number })
function Player:add_to_counter(name, amount) end

---Give a relic, or put a weapon or an item in a free slot; with none, drop one for it.
---@param gear Id.things An enemy, prop, weapon or item.
---@param count? integer Of a relic. 1 to 1000. Default: 1.
---@overload fun(self: Player, gear: Id.things, named: { count?: integer })
---@overload fun(self: Player, named: { gear: Id.things, count?: integer })
function Player:give(gear, count) end

---Take away a weapon, an item or one copy of a relic. false if the player has none.
---@param gear Id.things An enemy, prop, weapon or item.
---@return boolean
function Player:take_away(gear) end

---How many copies of a relic, a weapon or an item it has.
---@param gear Id.things An enemy, prop, weapon or item.
---@return integer
function Player:count(gear) end

---What it has of a relic, synergy, branch, item or weapon; of two, the one in hand.
---@param id string
---@return Holding?
function Player:holding(id) end

---Set off its triggers for `cleared`, `hurt`, `dash`, `ability` or a moment of yours.
---@param when string
---@param target? Entity?
---@overload fun(self: Player, when: string, named: { target?: Entity? })
---@overload fun(self: Player, named: { when: string, target?: Entity? })
function Player:trigger(when, target) end

---Offer up to four relics or branches, with what each would do for this player. Up to three `options` stand under the cards. `chosen` gets a card's id, or an option.
---@param title string
---@param cards string[]
---@param chosen fun(text: string): any
---@param named? { options?: string[], text?: string }
---@overload fun(self: Player, title: string, cards: string[], named: { chosen: (fun(text: string): any), options?: string[], text?: string })
---@overload fun(self: Player, title: string, named: { cards: string[], chosen: (fun(text: string): any), options?: string[], text?: string })
---@overload fun(self: Player, named: { title: string, cards: string[], chosen: (fun(text: string): any), options?: string[], text?: string })
function Player:show_cards(title, cards, chosen, named) end

---What one more of a relic, or a branch, would do for it.
---@param id string
---@return Card
function Player:card(id) end

---Have somebody speak, a page at a time, in place of any open menu. The `choices` stand under the last page. `chosen` gets the one picked, or `OK` with none.
---@param speaker string
---@param pages string[]
---@param chosen? (fun(text: string): any)?
---@param named? { choices?: string[], portrait?: Id.sprites }
---@overload fun(self: Player, speaker: string, pages: string[], named: { chosen?: (fun(text: string): any)?, choices?: string[], portrait?: Id.sprites })
---@overload fun(self: Player, speaker: string, named: { pages: string[], chosen?: (fun(text: string): any)?, choices?: string[], portrait?: Id.sprites })
---@overload fun(self: Player, named: { speaker: string, pages: string[], chosen?: (fun(text: string): any)?, choices?: string[], portrait?: Id.sprites })
function Player:show_dialogue(speaker, pages, chosen, named) end

---Answer its open menu as the next tick begins. With no option, that is closed.
---@param option? string?
---@overload fun(self: Player, named: { option?: string? })
function Player:choose(option) end

---Take a pickup, a relic or gear from anywhere and for nothing, as a pet's master may.
---@param entity Entity
function Player:pick_up(entity) end

---Have its camera go to a point of its room or follow a target, or with neither, itself. A `free` one begins there, and is then moved by the player, who must be `actions_only`.
---@param named? { x?: number?, y?: number?, target?: Entity?, zoom?: number, free?: boolean }
function Player:set_camera(named) end

---As `game.remember`, for this player's profile alone. Each has its own 128 kB.
---@param name string
---@param value any
function Player:remember(name, value) end

---A copy of what `remember` has kept for this player, in any run on this server.
---@param name string
---@return any
function Player:recall(name) end

---Bring a dead player back, where it lies.
---@param health number
function Player:revive(health) end

---Show this player a line of text.
---@param text string
function Player:tell(text) end

---Offer up to 128 options, in place of any open menu. `chosen` gets the one picked. In the options' order, `icons` stand beside them, and `notes` show for the one in focus.
---@param title string
---@param options string[]
---@param chosen fun(text: string): any
---@param named? { text?: string, icons?: Id.sprites[], notes?: string[] }
---@overload fun(self: Player, title: string, options: string[], named: { chosen: (fun(text: string): any), text?: string, icons?: Id.sprites[], notes?: string[] })
---@overload fun(self: Player, title: string, named: { options: string[], chosen: (fun(text: string): any), text?: string, icons?: Id.sprites[], notes?: string[] })
---@overload fun(self: Player, named: { title: string, options: string[], chosen: (fun(text: string): any), text?: string, icons?: Id.sprites[], notes?: string[] })
function Player:show_menu(title, options, chosen, named) end

---Have the player choose a tile for a thing, which is shown there, or else give up. `chosen` gets the centre of a tile that is within reach, not blocked, and one of `tiles` if any are given.
---@param thing Id.things An enemy, prop, weapon or item.
---@param chosen fun(x: number, y: number): any
---@param named? { tiles?: Id.tiles[], reach?: number }
---@overload fun(self: Player, thing: Id.things, named: { chosen: (fun(x: number, y: number): any), tiles?: Id.tiles[], reach?: number })
---@overload fun(self: Player, named: { thing: Id.things, chosen: (fun(x: number, y: number): any), tiles?: Id.tiles[], reach?: number })
function Player:show_cursor(thing, chosen, named) end

---What a test is given: its players, and their hands and eyes.
---@class Bench
---@field players Player[] They begin mid-room, briefly immune.
---@field player Player The first of them.
local Bench = {}

---Hold these controls from now on. With none, let go.
---@param player Player
---@param input? InputFields?
---@overload fun(self: Bench, player: Player, named: { input?: InputFields? })
---@overload fun(self: Bench, named: { player: Player, input?: InputFields? })
function Bench:hold(player, input) end

---Type a chat command, such as `/bounty`. It has been answered after the next wait.
---@param player Player
---@param line string
function Bench:say(player, line) end

---Press an action's key, `at` a point or at the aim. It has had its effect after a wait.
---@param player Player
---@param action string
---@param named? { at?: [number, number]?, dragged_from?: [number, number]? }
---@overload fun(self: Bench, player: Player, named: { action: string, at?: [number, number]?, dragged_from?: [number, number]? })
---@overload fun(self: Bench, named: { player: Player, action: string, at?: [number, number]?, dragged_from?: [number, number]? })
function Bench:act(player, action, named) end

---Those of the menu that is open, if one is.
---@param player Player
---@return string[]
function Bench:options(player) end

---What an offer of a relic or a branch would say to a player, a line each.
---@param player Player
---@param id string
---@return string
function Bench:card(player, id) end

---Pick from the menu that is open. It has had its effect after the next wait.
---@param player Player
---@param option string
function Bench:pick(player, option) end

---Answer the cursor with a point. It has had its effect after the next wait.
---@param player Player
---@param x number In the room. -4096 to 4096.
---@param y number In the room. -4096 to 4096.
function Bench:point(player, x, y) end

---All that a player has been told or shown since this was last asked, a line each. Of a menu, that is its title, its text, and each option with its note.
---@param player Player
---@return string
function Bench:heard(player) end

---The texts of a player's HUD widgets in a place, a line each, as of the last wait.
---@param player Player
---@param place? string Default: "map".
---@overload fun(self: Bench, player: Player, named: { place?: string }): string
---@overload fun(self: Bench, named: { player: Player, place?: string }): string
---@return string
function Bench:hud(player, place) end

---The texts of all a player's widgets and name plates, a line each, as of the last wait.
---@param player Player
---@return string
function Bench:screen(player) end

---Use a control, by its id or text; all but a button with a value. Then wait.
---@param player Player
---@param control string
---@param value? any
---@overload fun(self: Bench, player: Player, control: string, named: { value?: any })
---@overload fun(self: Bench, player: Player, named: { control: string, value?: any })
---@overload fun(self: Bench, named: { player: Player, control: string, value?: any })
function Bench:press(player, control, value) end

---Say a line in chat. After the next wait, those who were to hear it have `heard` it.
---@param player Player
---@param line string
function Bench:chat(player, line) end

---Have a player leave the run, as of the next wait. It stays among `players`.
---@param player Player
function Bench:leave(player) end

---Have a player who has left come back, as of the next wait.
---@param player Player
function Bench:rejoin(player) end

---Put a player inside the door of the first room of a type, as of the next wait.
---@param player Player
---@param room_type string
function Bench:go_to(player, room_type) end

---End the test as passed. Reaching its end does that too.
function Bench:finish() end

---One room of a floor. The room to the north is at `y + 1`.
---@class RoomPlan
---@field x integer Its column on the floor.
---@field y integer Its row on the floor.
---@field type string Decides which generators may furnish it.
---@field doors integer A sum of `Side` values.
---@field depth integer Doors between it and the start.
---@field generator string Furnishes it. Empty chooses one by its type.
---@field size [integer, integer]? In tiles, whatever its generator says.

---A doorway three tiles wide, in the middle of a side.
---@class Door
---@field side integer The side of the room that it is in.
---@field column integer Of the middle tile of its inner end.
---@field row integer Of the middle tile of its inner end.
---@field leads_to string The type of the room beyond.
local Door = {}

---Its three tiles across, so many tiles further into the room.
---@param inward? integer Default: 0.
---@overload fun(self: Door, named: { inward?: integer }): [integer, integer][]
---@return [integer, integer][]
function Door:cells(inward) end

---Its middle in pixels, so many tiles further into the room.
---@param inward? number Default: 0.
---@overload fun(self: Door, named: { inward?: number }): number, number
---@return number
---@return number
function Door:point(inward) end

---Something that the author of a room or a file should put right.
---@class Problem
---@field text string A sentence.
---@field cells [integer, integer][] The tiles that it is about.

---What the party should do now, for the HUD and for bots.
---@class Objective
---@field text string Shown under the minimap.
---@field target Entity? Something to go to and use, for those who have found its room.
---@field deadline number? A `time` that the HUD counts down to.

---What a class can do besides using gear.
---@class Ability
---@field name string Shown to players.
---@field description string A sentence for players.
---@field icon string Shown in the HUD.
---@field cooldown number Seconds between uses.
---@field reach number Bots use it when a foe is this near.
---@field use (fun(player: Player): any) Called on use. Returning false refuses it.
---@field effect string Shown on the hero, with no wait for the server.
---@field sound string Played as soon.
---@field shake number Pixels by which the view shakes then.
---@field projectile string Shot where the hero aims, and shown as soon.
---@field count integer Projectiles in one shot.
---@field spread number Degrees that they fan out over.

---A box around an entity that faces east. It is mirrored when the entity faces west.
---@class Box
---@field width number Width of the box.
---@field height number Height of the box.
---@field x number How far its centre is ahead of the entity.
---@field y number How far its centre is north of the entity.

---A change to a stat, which is (base + adds) x (1 + percents) x factors, within its range.
---@class Bonus
---@field add number Added to the base.
---@field percent number 10 is a tenth more. These add up.
---@field factor number Multiplies all the rest.

---A number of a relic's, which grows with its copies.
---@class Amount
---@field first number With one copy.
---@field more number? For each further copy. Left out, it is as much as the first.
---@field most number It never goes beyond this, up or down.
---@field shown string How it is written. As a percent, 1 is 100%.

---What happens at some moment. Copies raise its chance, or if it has none, its amounts. What it deals may set off other triggers, three deep, but never itself.
---@class Trigger
---@field when string `fight` is twice a second while foes are about. One of your own has a colon, and comes by `player:trigger`.
---@field chance number It comes 1 - 1 / (1 + this x copies) of the time; with 0, always. A quick weapon has less for each hit.
---@field cooldown number Seconds before it can come again.
---@field damage number Dealt to the target, or by each shot.
---@field damage_type string Any word, such as slash or fire.
---@field radius number If given, it is for all foes this near the target, or the player.
---@field gives string Given to the target.
---@field gains string Given to the player.
---@field heal number Health for the player.
---@field shoots string Fired at the target, or in a ring.
---@field count integer How many it shoots.
---@field effect string Shown where it happens.
---@field sound string Played as it happens.
---@field run (fun(event: Triggered): any)? Called first. false stops the rest.

---What a floor's rooms get in place of a thing, so that one room suits every floor.
---@class Substitute
---@field placed string What a room asks for, such as `base:any_lamp`.
---@field things string[] It gets one of these, or nothing.

---A picture with a few lines under it.
---@class StoryPage
---@field picture string It is enlarged to fit, and its `idle` plays.
---@field text string A sentence or two.

---A relic or a branch, with what it would do for one player.
---@class Card
---@field id string Of its definition.
---@field name string Shown to players.
---@field sprite string Its icon.
---@field tint string Its own colour.
---@field kind CardLine Its rarity and its families.
---@field count integer How many copies the player has.
---@field lines CardLine[] What it does, in real numbers.

---A few words of a card.
---@class CardLine
---@field text string The words.
---@field colour string For a text widget.
---@field beside boolean It stands beside the one before, and not under it.

---What `show_menu`, `show_cards` or `show_dialogue` has put before a player.
---@class Menu
---@field number integer Differs from that of each earlier one.
---@field title string In a dialogue, who speaks.
---@field text string Under the title.
---@field options MenuOption[] All but the cards.
---@field cards Card[] `choose` takes their ids.
---@field is_dialogue boolean Whether it is one.
---@field portrait string A sprite, or empty.

---One thing to choose.
---@class MenuOption
---@field text string What `choose` takes.
---@field sprite string Its icon, or empty.
---@field note string More about it.

---What a player stands at, and could take, buy or use.
---@class Prompt
---@field entity Entity The thing.
---@field verb string Such as `Buy`.
---@field price integer? For this player. nil if the sale is refused.
---@field level integer Of a weapon or an item.
---@field lines CardLine[] What it is, beside what the player has.

---What every kind of definition has.
---@class Content
---@field id string
---@field name string Shown to players. Empty takes it from the id.
---@field description string A sentence for players.
---@field tags string[] Words by which it is chosen at random.
---@field weight number How often it is chosen; 0 is never.

---Anything that can stand in a room. Things of all kinds share one set of ids.
---@class Thing: Content
---@field sprite string How it looks.
---@field components table[] Its parts.
---@field on Handlers Functions of (entity, event), for events that name it, or gear's carrier.
local Thing = {}

---A copy of one of its components, if it has that.
---@param component ComponentName
---@return any?
---@overload fun(self: Thing, component: "collider"): Collider?
---@overload fun(self: Thing, component: "hit_box"): HitBox?
---@overload fun(self: Thing, component: "light"): Light?
---@overload fun(self: Thing, component: "obstacle"): Obstacle?
---@overload fun(self: Thing, component: "pickup"): Pickup?
---@overload fun(self: Thing, component: "interactive"): Interactive?
---@overload fun(self: Thing, component: "bot_hint"): BotHint?
---@overload fun(self: Thing, component: "sensor"): Sensor?
---@overload fun(self: Thing, component: "shooter"): Shooter?
---@overload fun(self: Thing, component: "spawner"): Spawner?
---@overload fun(self: Thing, component: "path_follower"): PathFollower?
---@overload fun(self: Thing, component: "upgrades"): Upgrades?
---@overload fun(self: Thing, component: "strike"): Strike?
---@overload fun(self: Thing, component: "sign"): Sign?
---@overload fun(self: Thing, component: "lifetime"): Lifetime?
---@overload fun(self: Thing, component: "recharging_shield"): RechargingShield?
---@overload fun(self: Thing, component: "tempered"): Tempered?
---@overload fun(self: Thing, component: "look"): Look?
---@overload fun(self: Thing, component: "name_plate"): NamePlate?
---@overload fun(self: Thing, component: "emitter"): Emitter?
---@overload fun(self: Thing, component: "looping_sound"): LoopingSound?
---@overload fun(self: Thing, component: "sight"): Sight?
---@overload fun(self: Thing, component: "companion"): Companion?
---@overload fun(self: Thing, component: "stand"): Stand?
---@overload fun(self: Thing, component: "named"): Named?
---@overload fun(self: Thing, component: "lever"): Lever?
---@overload fun(self: Thing, component: "gate"): Gate?
function Thing:get(component) end

---What a player keeps in a slot. With the default tags, it turns up in chests and shops.
---@class Gear: Thing
---@field rarity integer 1 is common, 2 rare and 3 legendary.
---@field unlock string It is found only if a player has this.
---@field price integer What a shop asks on the first floor.
---@field cooldown number Seconds between uses.
---@field energy number Energy that a use costs.
---@field sound string Played on use.
---@field effect string Shown on use, turned towards the aim.
---@field use (fun(player: Player): any)? Called on use. Returning false refuses it.
---@field stats table<string, Bonus> By stat, what it changes: an item while carried, a weapon while held.
---@field level_stats table<string, Bonus> The same, for each level above the first.

---What a player plays as.
---@class HeroClass: Thing
---@field health number Full health.
---@field speed number Pixels a second.
---@field touch_damage number Dealt to a player who touches it.
---@field damage_type string Any word, such as slash or fire.
---@field weak_to string A damage type that hurts it more.
---@field resists string A damage type that hurts it less.
---@field behaviour (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound string Replaces the usual sound of a hit.
---@field death_sound string Played when it dies.
---@field energy number Full energy.
---@field energy_refill number Energy regained each second.
---@field dash_cooldown number Seconds between dashes.
---@field weapons string[] Up to two to start with.
---@field items string[] Up to two to start with.
---@field ability Ability? Used with the right button.
---@field passive string A sentence on what its `stats` and handlers do.
---@field stats table<string, Bonus> By stat, what it changes.
---@field unlock string The lobby offers it only to one who has this.

---With no behaviour, it chases. With the default tags, it turns up in fights.
---@class Enemy: Thing
---@field health number Health for a party of one.
---@field speed number Pixels a second.
---@field touch_damage number Dealt to a player who touches it.
---@field damage_type string Any word, such as slash or fire.
---@field weak_to string A damage type that hurts it more.
---@field resists string A damage type that hurts it less.
---@field behaviour (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound string Replaces the usual sound of a hit.
---@field death_sound string Played when it dies.
---@field flying boolean Crosses pits and obstacles.
---@field threat number What it costs of a fight's budget.
---@field first_floor integer A floor, counted from 1.
---@field boss_bar boolean Its name and health are shown as a boss's are.

---It shoots if it has a projectile, and is swung if not.
---@class Weapon: Gear
---@field damage number For each hit or projectile.
---@field damage_type string Of a swing. A projectile has its own.
---@field reach number How far a swing reaches.
---@field arc number Degrees of a swing. With 0, its `use` does all.
---@field swing_speed number Degrees a second.
---@field knockback number Pixels a second. A negative one pulls.
---@field status string Given to what a swing hits.
---@field projectile string What it shoots.
---@field count integer Projectiles in one shot.
---@field spread number Degrees that they fan out over.
---@field charge number Seconds to hold it for full damage. A mere tap deals a quarter.
---@field charge_sound string Played as the charging begins.

---Active if it has `use`. Its handlers and factors work while it is carried.
---@class Item: Gear
---@field consumed boolean Gone once it is used.
---@field speed_factor number On the carrier's speed.
---@field energy_factor number On how fast energy refills.
---@field damage_factor number On the damage that is dealt.
---@field vulnerability number A factor on the damage that is taken.

---What weapons and enemies shoot.
---@class Projectile: Content
---@field sprite string How it looks, flying east.
---@field damage number Unless a weapon or a script gives another.
---@field damage_type string Any word, such as slash or fire.
---@field size number Its width.
---@field speed number Pixels a second.
---@field lifetime number Seconds that it flies.
---@field layer integer Whose it is. 0 takes the shooter's.
---@field mask integer What it hits. 0 is walls and the foes.
---@field pierce integer How many it passes through.
---@field bounces integer How often it bounces off walls.
---@field homing number Degrees a second that it turns to a foe.
---@field returns boolean After a third of its time, flies back to its shooter.
---@field knockback number Pixels a second. A negative one pulls.
---@field status string Given to what it hits.
---@field splash number As it ends, it hits all else this near.
---@field end_effect string Shown where it ends.
---@field end_sound string Played as it ends.
---@field light Light? Light that it casts.
---@field on_end (fun(event: ShotEnded): any)? Called as it ends.

---A passing state of an entity. Giving it again starts its time afresh.
---@class StatusEffect: Content
---@field seconds number How long it lasts.
---@field prop string Follows the entity meanwhile.
---@field speed_factor number On the entity's speed.
---@field damage_factor number On the damage that is dealt.
---@field vulnerability number A factor on the damage that is taken.
---@field damage_per_second number Dealt twice a second, and at its end.
---@field damage_type string Any word, such as slash or fire.
---@field stats table<string, Bonus> By stat, what it changes.
---@field on Handlers Handlers of (entity, event).

---Furniture, decoration, a trap or a pickup.
---@class Prop: Thing
---@field health number With none, it cannot be hit.
---@field speed number Pixels a second.
---@field touch_damage number Dealt to a player who touches it.
---@field damage_type string Any word, such as slash or fire.
---@field weak_to string A damage type that hurts it more.
---@field resists string A damage type that hurts it less.
---@field behaviour (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound string Replaces the usual sound of a hit.
---@field death_sound string Played when it dies.
---@field flat boolean Lies on the floor, under everything else.
---@field price integer What it costs, in a mode that sells it.

---A kind of ground or wall. A sheet with an `edges` animation is auto-tiled.
---@class Tile: Content
---@field sprite string Its top. The idle frames are variants.
---@field face string A front face, which makes it stand up.
---@field layer integer What it blocks as: WALL, PIT or nothing.
---@field glow string Light that it gives off.

---Furnishes a room. Whatever it paints, every door and open tile stays reachable on foot.
---@class RoomGenerator: Content
---@field generate (fun(layout: Layout): any) Paints the layout.
---@field types string[] The room types that it makes.
---@field width [integer, integer] Least and most, in tiles.
---@field height [integer, integer] Least and most, in tiles.
---@field icon string Marks its rooms on the minimap.
---@field first_floor integer A floor, counted from 1.
---@field side_room number The chance that a floor gains a dead end for it, of its first type.
---@field floor_tags string[] Only floors whose plan has one of these tags. Empty is all.
---@field once boolean It makes at most one room, until the floors come round.
---@field turn boolean Half of its rooms have their width and height swapped.

---Which rooms a floor has, and what they are made of.
---@class FloorPlan: Content
---@field plan (fun(random: (fun(low?: integer, high?: integer): number), floor: integer): RoomPlanFields[]) Lists the rooms of a numbered floor, the starting room first.
---@field floors integer[] The floors that it serves. Empty is all.
---@field after_floor integer It is a further floor after this one, and has the same number.
---@field after string The same, but only after a floor with this plan.
---@field mode string A mode that has plans of its own uses only those, and alone.
---@field branches_from string[] The room types to which generators may add side rooms.
---@field ground string What `ground` paints.
---@field wall string What `wall` paints.
---@field pit string What `pit` paints. Empty uses the wall.
---@field paving string What `paving` paints. Empty uses the ground.
---@field ambient string The light where nothing shines.
---@field music string Played in a loop.
---@field music_layer string A loop as long as `music`, added to it while a room is locked.
---@field substitutes Substitute[] Its own versions of things that rooms are generated with.
---@field is_inserted boolean Whether it comes after another floor. Several there come in the order of their ids.
---@field paints table<string, string> The tiles that `ground`, `wall`, `pit` and `paving` stand for.

---The rules of a run. The one with the greatest weight is played unless another is chosen.
---@class Mode: Content
---@field setup (fun(game: Game): any) Sets handlers and timers, before any player or room.
---@field won (fun(game: Game): boolean) Asked after every tick, before `lost`.
---@field lost (fun(game: Game): boolean) Asked after every tick.
---@field floors integer The length of a run, unless another is asked for.
---@field floors_called string What the summary calls those cleared.
---@field saved boolean Its runs are saved and recorded, and earn embers.
---@field difficulties string[] For the lobby, easiest first. The middle one is usual.
---@field without_mechanics string[] Those that it does not use, such as `dash`, `energy` or `weakness`.
---@field hidden_widgets string[] The ids of the HUD's widgets that it hides, such as `base:coins`.
---@field revival_hint string Tells a dead player how they may come back.
---@field opening StoryPage[] Shown in the lobby, once to each profile.
---@field ending StoryPage[] Shown to those who have won, before the summary.

---Typed in chat as a slash and the id's name.
---@class ChatCommand: Content
---@field run (fun(player: Player, text: string): string?) Gets the rest of the line; returns an answer.
---@field admin boolean Only admins may use it.
---@field mode string The only mode that has it. Empty is all.

---A part of the HUD: a line of text, a bar, or any tree of widgets. All the HUD is such.
---@class HudWidget: Content
---@field text (fun(player: Player): string)? Asked ten times a second. Empty hides a line.
---@field icon string Shown before the text.
---@field bar (fun(player: Player): number?)? How full it is, from 0 to 1. nil hides it.
---@field content (fun(player: Player): Widget?)? Gives widgets in place of all else, or nil. Asked ten times a second.
---@field part string With no `text` or `bar`, the `part` that it shows.
---@field place string `map` is under the minimap, `vitals` with the health, and `usual` a part's own place.
---@field x number Moves it; y is up.
---@field y number Moves it; y is up.
---@field order integer In its place, the lowest is nearest the edge.
---@field modal boolean While it is shown, it takes the player's input.
---@field on_close (fun(player: Player): any)? Called when a player backs out of a modal one.
---@field colour string Of its bar, or with none, of its text.
---@field mechanic string It is hidden in a mode that is without this one.
---@field mode string The only mode that has it. Empty is all.

---Something to do with a key, which each player can rebind.
---@class Action: Content
---@field run (fun(player: Player, x: number, y: number): any) Gets the player and the point aimed at.
---@field on_drag (fun(player: Player, x: number, y: number, to_x: number, to_y: number): any)? Gets two corners of a box that is dragged with its key down. A click is then `run`.
---@field on_release (fun(player: Player, x: number, y: number): any)? As `run`, when its key is let go.
---@field keys string[] Up to two, by their places on a US keyboard.
---@field pad string A gamepad's button.
---@field control string A control of the game's whose buttons it takes over, for `actions_only`.
---@field when (fun(player: Player): boolean)? Whether a player has it. Asked ten times a second.
---@field repeats boolean Holding its key repeats it.
---@field hint boolean The HUD shows its key and name, but for under a prompt.
---@field admin boolean Only admins may use it.
---@field mode string The only mode that has it. Empty is all.

---Acts on each entity that has a component, in the rooms where players are.
---@class System: Content
---@field run (fun(self: Entity, component: any): any) Gets an entity and its component.
---@field interval number Seconds between its turns.
---@field mode string The only mode that has it. Empty is all.

---What a profile buys with embers or earns, and then has in every run.
---@class Unlock: Content
---@field icon string Shown beside it.
---@field price integer In embers. With 0, only an achievement gives it.
---@field apply (fun(player: Player): any)? Called for each new character that has it.
---@field mode string The only mode that has it. Empty is all.

---A number that each entity has, and that gear, relics and status effects change.
---@class Stat: Content
---@field default number Its base.
---@field low number The least that it can be.
---@field high number The most that it can be.
---@field shown string How it is written. As a percent, 1 is 100%.
---@field lower_is_better boolean Decides the colour of a change on a card.

---It takes no slot, stacks, and is kept for the run. With the default tags, it is offered.
---@class Relic: Thing
---@field rarity integer 1 is common, 2 rare and 3 legendary.
---@field unlock string It is offered only to one who has this.
---@field most_copies integer Further ones do nothing.
---@field stats table<string, Bonus> By stat, what it changes.
---@field triggers Trigger[] What it does.
---@field numbers table<string, Amount> By name, for its description and its code.
---@field tint string Its mote's colour. The commonest in a build tints the shots.

---A named change that a player has while holding certain things together.
---@class Synergy: Content
---@field needs string[] Relics and gear, all of them.
---@field needs_tags table<string, integer> By tag, how many different relics or gear must have it.
---@field icon string Empty takes that of the first that it needs.
---@field stats table<string, Bonus> By stat, what it changes.
---@field triggers Trigger[] What it does.
---@field numbers table<string, Amount> By name, for its description and its code.
---@field on Handlers Functions of (player, event), for events that name the player.

---What an anvil can work into one copy of a weapon. It counts while that is held.
---@class Branch: Content
---@field icon string Shown on its card.
---@field stats table<string, Bonus> By stat, what it changes.
---@field triggers Trigger[] What it does.
---@field numbers table<string, Amount> By name, for its description and its code.
---@field on Handlers Functions of (player, event), for events that name the player.

---What two status effects make when they meet on one enemy.
---@class Reaction: Content
---@field statuses string[] The two.
---@field icon string Shown in the codex.
---@field consumes boolean Both effects end.
---@field cooldown number Seconds before that enemy can have it again.
---@field damage number Dealt to the enemy.
---@field damage_type string Any word, such as slash or fire.
---@field radius number It is for its friends this near as well.
---@field gives string Given to those that it is for.
---@field knockback number Away from the enemy.
---@field together number A factor on its damage when two players have brought one each.
---@field tint string Of its name, which is shown where it happens.
---@field effect string Shown where it happens.
---@field sound string Played as it happens.
---@field run (fun(event: Reacted): any)? Called as it happens.

---A way in which a party may make a run harder, in the lobby. It has records of its own.
---@class RunCondition: Content
---@field icon string Shown beside it.
---@field embers integer Percent more embers.
---@field unlock string It is offered only to one who has this.
---@field stats table<string, Bonus> By stat, what it changes.
---@field on Handlers Functions of (game, event), for all events of a type.
---@field each_second (fun(game: Game): any)? Called once a second.
---@field mode string The only mode that has it. Empty is all.

---Earned by a profile once `Player.advance` has brought it to its goal.
---@class Achievement: Content
---@field icon string Shown beside it.
---@field goal integer How far it must be advanced.
---@field in_one_run boolean Or else all of a profile's runs add up.
---@field needs string[] With any, it is earned by earning all these.
---@field embers integer Given for it.
---@field unlock string Given for it.
---@field secret boolean Its description is hidden until it is earned.
---@field on Handlers Functions of (game, event), for all events of a type.
---@field each_second (fun(game: Game): any)? Called once a second.
---@field mode string The only mode that has it. Empty is all.

---Subclass it for a kind of your own. It is checked, and `game.content` lists it.
---@class Custom: Content
local Custom = {}

---Raise `Mistake` if it does not fit with the rest. `find` takes a kind and an id.
---@param find function
function Custom:check(find) end

---How far the level sets of a mode have come. Outside of such a mode, `levels` is 0.
---@class Progress
---@field level integer The current one, counted from 1.
---@field levels integer How many there are.
---@field wave integer The last that has started, or 0.
---@field waves integer How many this level has.
---@field lives integer How many are left.
---@field next_wave_at number? A `time`, between waves.
---@field deadline number? The `time` at which the limit is up.
---@field cleared boolean This level is won, and the next is about to open.
---@field won boolean The last level is won.
---@field lost boolean One of the level's `lose` conditions has come true.

---A hit is about to land. Weakness and resistance come later. The rest is as in `Damaged`.
---@class Damage
---@field target Entity
---@field source Entity?
---@field amount number Health to take.
---@field damage_type string
---@field cause string
---@field status string
---@field cancelled boolean Set it to stop this from happening.

---A reward is about to be dropped.
---@class Loot
---@field room Room
---@field thing string The id of what is dropped.
---@field count integer How many.
---@field source Entity?
---@field owner Player?
---@field cancelled boolean Set it to stop this from happening.

---A player has walked up to something for sale. Cancelling refuses the sale.
---@class Price
---@field player Player
---@field ware Entity
---@field amount integer What this player is asked to pay.
---@field cancelled boolean Set it to stop this from happening.

---A weapon is about to be used, or a script has called `shoot`, and then `weapon` is empty. With no `projectile` it is a swing. A hero's stats and traits come later.
---@class Attack
---@field attacker Entity
---@field weapon string
---@field projectile string What is shot.
---@field damage number Of each hit.
---@field angle number Which way.
---@field count integer Shots.
---@field spread number Degrees that they fan out over.
---@field cancelled boolean Set it to stop this from happening.

---An entity is about to be healed.
---@class Heal
---@field target Entity
---@field amount number Health to give.
---@field cancelled boolean Set it to stop this from happening.

---An entity is about to be given a status effect.
---@class Status
---@field target Entity
---@field source Entity?
---@field status string Its id.
---@field seconds number How long it is to last.
---@field cancelled boolean Set it to stop this from happening.

---A hit has taken the last of an entity's health. If cancelled, it lives on with `health`.
---@class Death
---@field entity Entity
---@field killer Entity?
---@field health number What it is left with.
---@field cancelled boolean Set it to stop this from happening.

---A player is about to pick up or buy something. `coins` and `health` are what that gives.
---@class Take
---@field player Player
---@field entity Entity
---@field coins integer For every player.
---@field health number For this one.
---@field cancelled boolean Set it to stop this from happening.

---An enemy, prop or piece of gear has been made, and nobody has seen it yet. Cancelling removes it, and another `thing` takes its place.
---@class Spawn
---@field entity Entity
---@field thing string Its definition's id.
---@field cancelled boolean Set it to stop this from happening.

---A player of the run is about to say something in chat.
---@class Chat
---@field player Player
---@field text string
---@field team string If set, only that team's players hear it.
---@field cancelled boolean Set it to stop this from happening.

---Somebody is about to enter the run with a new character. If cancelled, they get `reason`.
---@class Join
---@field name string
---@field hero_class string What they will play as.
---@field team string
---@field reason string
---@field cancelled boolean Set it to stop this from happening.

---Sixty times a second. Prefer orders and timers, which cost nothing while they wait.
---@class Tick
---@field number integer

---The party stands in the starting room of the first floor.
---@class RunStarted

---A saved run goes on, or this mod was loaded during a run: set timers and handlers anew.
---@class Resumed

---A mod has been loaded, changed or stopped, so definitions may be different now.
---@class Reloaded

---The party has won or lost.
---@class RunEnded
---@field won boolean

---A floor has begun, the first one too.
---@class FloorOpened
---@field number integer

---A new character has entered the run, at its start or later.
---@class PlayerJoined
---@field player Player

---A player has left or lost its connection. Its character waits outside of `game.players`.
---@class PlayerLeft
---@field player Player

---A player who left is back: where it was, or at the start of a floor that is new to it.
---@class PlayerReturned
---@field player Player

---A room has been generated, just before its first visit.
---@class RoomBuilt
---@field room Room

---A player has come into a room.
---@class RoomEntered
---@field player Player
---@field room Room

---Any entity has come into the game.
---@class Spawned
---@field entity Entity

---A hit has landed. `cause` is the id of the weapon, item or projectile that it comes from, of the class for an ability, and otherwise of the enemy or prop. For a burn or the like it is what has given the status effect, and `status` is that effect's id. `power` is how likely it is to set off a trigger: up to 1 for a weapon's hit, less for what that has triggered, and 0 for all else. `overkill` is the part of `amount` that was more than the target had, and `killed` is set for the one hit that has taken the last of it.
---@class Damaged
---@field target Entity
---@field source Entity?
---@field amount number
---@field damage_type string
---@field cause string
---@field status string
---@field critical boolean
---@field power number
---@field overkill number
---@field killed boolean

---Any entity has died. All but players are removed by now, and can still be read.
---@class Died
---@field entity Entity
---@field killer Entity?
---@field cause string

---An enemy has died. It is removed, and can still be read. `cause` is as in `Damaged`.
---@class EnemyDied
---@field enemy Entity
---@field killer Entity?
---@field cause string

---A player has died, and may yet be revived.
---@class PlayerDied
---@field player Player
---@field killer Entity?
---@field cause string

---A player has answered the prompt of an entity with an `Interactive` component.
---@class Interacted
---@field player Player
---@field entity Entity

---A player has picked up or bought a weapon, an item or a pickup.
---@class Taken
---@field player Player
---@field entity Entity
---@field paid integer

---A player has used the weapon or item with this id.
---@class Used
---@field player Player
---@field gear string

---A player has come by a weapon, an item or a relic with this id, in whatever way.
---@class GearGained
---@field player Player
---@field gear string

---A player has lost one, in whatever way. That thing's own handler hears it too.
---@class GearLost
---@field player Player
---@field gear string

---A player has come to hold all that the synergy with this id needs.
---@class SynergyFormed
---@field player Player
---@field synergy string

---Two status effects have met. `partner` is another player, if one has brought the first. `strength` is the factor on the reaction's damage, from a partner and the source's stats.
---@class Reacted
---@field target Entity
---@field source Entity?
---@field partner Player?
---@field reaction string
---@field strength number

---A player has used its class's ability.
---@class AbilityUsed
---@field player Player

---`player:trigger` has been called.
---@class TriggerMoment
---@field player Player
---@field when string
---@field target Entity?

---Given to a trigger's `run`. `target` is the foe that was hit, was killed or has struck. For the other moments it is the nearest foe, if there is one. `amount` is a hit's.
---@class Triggered
---@field player Player
---@field target Entity?
---@field amount number
---@field holding Holding

---A player has begun a dash.
---@class Dashed
---@field player Player

---An entity's `Sensor` has a new target.
---@class Sensed
---@field entity Entity
---@field target Entity

---An entity's `PathFollower` has come to the last point.
---@class PathEnded
---@field entity Entity

---Given to a projectile's `on_end` function, wherever and however the shot ends.
---@class ShotEnded
---@field room Room
---@field x number
---@field y number
---@field source Entity?

---An entity has fired these shots.
---@class Fired
---@field shooter Entity
---@field shots Shot[]

---A player has used a control. `window` is a window's name or a HUD widget's id.
---@class WidgetUsed
---@field player Player
---@field window string
---@field widget string The control's id.
---@field value any

---In the crawl: the last wave of a room's fight is dead.
---@class RoomCleared
---@field room Room

---The party has taken the stairs, or else the way out. Emit it to go down at once.
---@class FloorCleared
---@field leaving boolean
---@field floor_plan string

---In the crawl: a player has made a choice at an event. `event` is its prop's id.
---@class EventChosen
---@field player Player
---@field event string
---@field choice string

---In the crawl: the way from this room into a secret one has been broken open.
---@class SecretFound
---@field room Room

---In the crawl: a player has been raised at their grave by another.
---@class PlayerRevived
---@field player Player
---@field by Player

---In the crawl: a player has taken what a shrine offers. `shrine` is its prop's id.
---@class ShrineUsed
---@field player Player
---@field shrine string

---In the crawl: a wave is about to be summoned. If it is cancelled, the next one comes.
---@class Wave
---@field room Room
---@field enemies string[] The ids of those that come.
---@field remaining integer How many waves are to follow.
---@field cancelled boolean Set it to stop this from happening.

---In the crawl: relics have been drawn for a player. If it is cancelled, the offer is gone.
---@class Offer
---@field player Player
---@field relics string[] Up to four ids.
---@field cancelled boolean Set it to stop this from happening.

---In a level set: the party stands in a level's room.
---@class LevelStarted
---@field number integer
---@field room Room

---In a level set: a level is won.
---@class LevelCleared
---@field number integer

---In a level set: a wave begins to spawn.
---@class WaveStarted
---@field number integer

---In a level set: none of a wave is left, and its reward is paid.
---@class WaveCleared
---@field number integer

---In a level set: an enemy has come to the end of its path, and is taken away.
---@class LifeLost
---@field enemy Entity
---@field lives integer How many that costs.
---@field cancelled boolean Set it to stop this from happening.

---A player has come into a named region of a room's file.
---@class RegionEntered
---@field player Player
---@field region string

---A player has left such a region, or has died in it.
---@class RegionLeft
---@field player Player
---@field region string
---@field room Room

---A player has moved a lever, down or up.
---@class LeverPulled
---@field player Player
---@field lever Entity
---@field down boolean

---A rule has changed a counter, or a flag, whose value is 1 or 0.
---@class CounterChanged
---@field room Room
---@field counter string
---@field value number

---A player has read a rule's dialogue. `choice` is the one picked, or `OK` if it had none.
---@class Answered
---@field player Player
---@field speaker string
---@field choice string

---The box at an entity's feet, and how it takes a push. Read when the entity is spawned.
---@class Collider
---@field width number Width of the box.
---@field height number Height of the box.
---@field mask integer Layers that stop or crowd it; WALL flies.
---@field mass number Knockback is divided by this.
---@field friction number How fast a push fades, each second.

---Where an entity is hit, and where touching it hurts.
---@class HitBox
---@field box Box The usual box.
---@field states table<string, Box> Boxes that replace it, by animation.

---Light cast around an entity. Of it, only `Entity.light_radius` can change in a run.
---@class Light
---@field radius number Where the light has faded to nothing.
---@field colour string The colour at its centre.
---@field flicker number How much the radius wavers.
---@field height number How far above the entity it shines.

---Blocks the tile on which the entity was spawned, for as long as the entity lasts.
---@class Obstacle
---@field layer integer WALL stops shots and flyers too; 0 nothing.
---@field columns integer Tiles across, with its own in the middle.
---@field rows integer Tiles from its own northwards.

---Collected on touch, or bought if the entity has a price. The event `taken` follows.
---@class Pickup
---@field coins integer Coins for every player.
---@field health number Health for the one who takes it.
---@field magnet number It flies to a player this near.
---@field sound string Played when it is collected.

---A player nearby sees a prompt, and answering it emits `Interacted`.
---@class Interactive
---@field verb string What the prompt offers. Empty switches it off.
---@field reach number How near the player must be.
---@field optional boolean Bots pass it by.
---@field lines string[] Shown on its card, in place of its description.

---Tells bots what a person would see at a glance. Only that of its definition counts.
---@class BotHint
---@field do string `attack` it before others, `stand` by it, or `use` it and pick an option.
---@field reach number How near to stand.
---@field chance number That a bot takes the hint.

---Keeps track of the nearest entity in reach and in sight, and emits `Sensed` for a new one.
---@class Sensor
---@field reach number How far it senses.
---@field mask integer The layers that it senses.
---@field tag string It senses only what has this tag. Empty is anything.
---@field target integer The id of what it senses now, or 0.

---Shoots at whatever the entity's sensor senses, and shows its `attack` animation.
---@class Shooter
---@field projectile string What it shoots.
---@field cooldown number Seconds between shots.
---@field count integer Projectiles in one shot.
---@field spread number Degrees that they fan out over.
---@field damage number? Replaces the projectile's.
---@field leads boolean Aims where a moving target will be.
---@field sound string Played with each shot.
---@field waited number Seconds since the last shot.

---Spawns things where it stands, one at a time.
---@class Spawner
---@field thing string What it spawns.
---@field interval number Seconds between spawns.
---@field count integer How many are still to come.
---@field path string A path of the room, which they then follow.
---@field waited number Seconds since the last spawn.

---Walks along a path of its room, unless it has a behaviour, and then emits `PathEnded`.
---@class PathFollower
---@field path string The path's name. Empty is the room's first.
---@field loop boolean It goes round for ever.
---@field reached integer How many of the path's points it has passed.

---What `Entity.upgrade` turns the entity into.
---@class Upgrades
---@field into string Its next form.
---@field price integer What that costs.

---After a time, hits what is around the entity, which then goes, unless it is a player. Bots step out of its way. With friendly fire, one that hits enemies and whose `master` is a player hits the other players too.
---@class Strike
---@field seconds number Seconds until it strikes.
---@field radius number How far it reaches.
---@field damage number Dealt to each that it hits.
---@field damage_type string Any word, such as slash or fire.
---@field mask integer The layers that it hits.
---@field status string Given to what it hits.
---@field effect string Shown as it strikes.
---@field sound string Played as it strikes.
---@field shake number Pixels by which the view shakes.

---Words under the entity. Only those of its definition are shown.
---@class Sign
---@field text string A word or two.
---@field control string Puts each player's own key before them: `move`, `use`, `map`...

---Kills the entity after a time.
---@class Lifetime
---@field seconds number Seconds that it has left.

---Soaks damage before the health does, and recharges after a while with no hit.
---@class RechargingShield
---@field strength number The damage that it soaks when it is full.
---@field delay number Seconds after a hit until it recharges.
---@field rate number What it regains each second.
---@field soaked number How much of its strength is used up.
---@field wait number Seconds of its delay that are left.

---What a weapon or an item that lies on the floor will be in a player's hands.
---@class Tempered
---@field level integer Its level.
---@field branches string[] Those that it has.

---How the entity's sprite is drawn. In a run, set the entity's fields of the same names.
---@class Look
---@field tint string Multiplies its colours.
---@field scale number Of the picture alone; its boxes stay.
---@field turn number Degrees anticlockwise.
---@field opacity number 0 cannot be seen.

---A line of text over the entity's head.
---@class NamePlate
---@field text string Empty shows none.
---@field colour string Of the text.

---Gives off particles, which each client makes for itself.
---@class Emitter
---@field rate number Particles a second.
---@field burst integer So many more at once, when it is first seen.
---@field seconds number How long each lasts.
---@field sprite string Of each. Empty is a square speck.
---@field size number A speck's pixels, or a factor on the sprite.
---@field colour string As each begins.
---@field end_colour string? As each fades away.
---@field speed number Pixels a second, at most.
---@field angle number Which way they fly.
---@field spread number Degrees that they fan out over.
---@field gravity number Pulls them down the screen.
---@field radius number They begin within this of the entity.
---@field y number How far above its feet.

---A sound that goes on and on, and is the louder the nearer the entity is.
---@class LoopingSound
---@field sound string What is played.
---@field volume number 0 stops it.
---@field radius number Beyond this it is not heard.

---In a room with `fog`, its side sees this far around it. A hero without one sees 160.
---@class Sight
---@field radius number In pixels. Walls do not shorten it.

---Goes with the player who is its `master` from room to room, and from floor to floor.
---@class Companion

---Is stocked with one ware when it is spawned.
---@class Stand
---@field sells string `weapon`, `item` or `health`; or `gift`, a free item that is used up.

---What rules call an entity. Several may share a name.
---@class Named
---@field name string Any words, in any letter case.

---Using the entity moves it, emits `LeverPulled`, and plays its animation `down` or `up`.
---@class Lever
---@field down boolean Whether it is down.
---@field sound string Played as it moves.

---Blocks the entity's tile unless it is open, and plays its animation `open` or `shut`.
---@class Gate
---@field open boolean Whether it is open.
---@field open_sound string Played as it opens.
---@field shut_sound string Played as it shuts.

---What the plugin levels offers.
---@class Plugin_levels
local Plugin_levels = {}

---How far the level set has come.
---@return Progress
function Plugin_levels.progress() end

---Start the next wave now, if one is being waited for. Gives the seconds that are saved.
---@return number
function Plugin_levels.call_wave() end

---Go to a level, or start this one again.
---@param number integer
function Plugin_levels.open_level(number) end

---Have this level won, whatever its `win` says.
function Plugin_levels.clear_level() end

---@alias Widget table|string|number

---Its functions make widgets. What a table has without a name is its text, or its children.
---@class Ui
---@field row fun(fields: RowFields|string): table
---@field column fun(fields: ColumnFields|string): table
---@field grid fun(fields: GridFields|string): table
---@field panel fun(fields: PanelFields|string): table
---@field list fun(fields: ListFields|string): table
---@field tooltip fun(fields: TooltipFields|string): table
---@field text fun(fields: TextFields|string): table
---@field icon fun(fields: IconFields|string): table
---@field bar fun(fields: BarFields|string): table
---@field button fun(fields: ButtonFields|string): table
---@field toggle fun(fields: ToggleFields|string): table
---@field slider fun(fields: SliderFields|string): table
---@field text_field fun(fields: TextFieldFields|string): table
---@field part fun(fields: PartFields|string): table
---@field line fun(fields: LineFields|string): table
---@field circle fun(fields: CircleFields|string): table
---@field rectangle fun(fields: RectangleFields|string): table
---@field marker fun(fields: MarkerFields|string): table
---@field tint fun(fields: TintFields|string): table

---@class Components
---@field collider? ColliderFields
---@field hit_box? HitBoxFields
---@field light? LightFields
---@field obstacle? ObstacleFields
---@field pickup? PickupFields
---@field interactive? InteractiveFields
---@field bot_hint? BotHintFields
---@field sensor? SensorFields
---@field shooter? ShooterFields
---@field spawner? SpawnerFields
---@field path_follower? PathFollowerFields
---@field upgrades? UpgradesFields
---@field strike? StrikeFields
---@field sign? SignFields
---@field lifetime? LifetimeFields
---@field recharging_shield? RechargingShieldFields
---@field tempered? TemperedFields
---@field look? LookFields
---@field name_plate? NamePlateFields
---@field emitter? EmitterFields
---@field looping_sound? LoopingSoundFields
---@field sight? SightFields
---@field companion? CompanionFields
---@field stand? StandFields
---@field named? NamedFields
---@field lever? LeverFields
---@field gate? GateFields

---@class Handlers
---@field [string] fun(self: Entity, event: any)
---@field damage? fun(self: Entity, event: Damage)
---@field loot? fun(self: Entity, event: Loot)
---@field price? fun(self: Entity, event: Price)
---@field attack? fun(self: Entity, event: Attack)
---@field heal? fun(self: Entity, event: Heal)
---@field status? fun(self: Entity, event: Status)
---@field death? fun(self: Entity, event: Death)
---@field take? fun(self: Entity, event: Take)
---@field spawn? fun(self: Entity, event: Spawn)
---@field chat? fun(self: Entity, event: Chat)
---@field join? fun(self: Entity, event: Join)
---@field tick? fun(self: Entity, event: Tick)
---@field run_started? fun(self: Entity, event: RunStarted)
---@field resumed? fun(self: Entity, event: Resumed)
---@field reloaded? fun(self: Entity, event: Reloaded)
---@field run_ended? fun(self: Entity, event: RunEnded)
---@field floor_opened? fun(self: Entity, event: FloorOpened)
---@field player_joined? fun(self: Entity, event: PlayerJoined)
---@field player_left? fun(self: Entity, event: PlayerLeft)
---@field player_returned? fun(self: Entity, event: PlayerReturned)
---@field room_built? fun(self: Entity, event: RoomBuilt)
---@field room_entered? fun(self: Entity, event: RoomEntered)
---@field spawned? fun(self: Entity, event: Spawned)
---@field damaged? fun(self: Entity, event: Damaged)
---@field died? fun(self: Entity, event: Died)
---@field enemy_died? fun(self: Entity, event: EnemyDied)
---@field player_died? fun(self: Entity, event: PlayerDied)
---@field interacted? fun(self: Entity, event: Interacted)
---@field taken? fun(self: Entity, event: Taken)
---@field used? fun(self: Entity, event: Used)
---@field gear_gained? fun(self: Entity, event: GearGained)
---@field gear_lost? fun(self: Entity, event: GearLost)
---@field synergy_formed? fun(self: Entity, event: SynergyFormed)
---@field reacted? fun(self: Entity, event: Reacted)
---@field ability_used? fun(self: Entity, event: AbilityUsed)
---@field trigger_moment? fun(self: Entity, event: TriggerMoment)
---@field triggered? fun(self: Entity, event: Triggered)
---@field dashed? fun(self: Entity, event: Dashed)
---@field sensed? fun(self: Entity, event: Sensed)
---@field path_ended? fun(self: Entity, event: PathEnded)
---@field shot_ended? fun(self: Entity, event: ShotEnded)
---@field fired? fun(self: Entity, event: Fired)
---@field widget_used? fun(self: Entity, event: WidgetUsed)
---@field room_cleared? fun(self: Entity, event: RoomCleared)
---@field floor_cleared? fun(self: Entity, event: FloorCleared)
---@field event_chosen? fun(self: Entity, event: EventChosen)
---@field secret_found? fun(self: Entity, event: SecretFound)
---@field player_revived? fun(self: Entity, event: PlayerRevived)
---@field shrine_used? fun(self: Entity, event: ShrineUsed)
---@field wave? fun(self: Entity, event: Wave)
---@field offer? fun(self: Entity, event: Offer)
---@field level_started? fun(self: Entity, event: LevelStarted)
---@field level_cleared? fun(self: Entity, event: LevelCleared)
---@field wave_started? fun(self: Entity, event: WaveStarted)
---@field wave_cleared? fun(self: Entity, event: WaveCleared)
---@field life_lost? fun(self: Entity, event: LifeLost)
---@field region_entered? fun(self: Entity, event: RegionEntered)
---@field region_left? fun(self: Entity, event: RegionLeft)
---@field lever_pulled? fun(self: Entity, event: LeverPulled)
---@field counter_changed? fun(self: Entity, event: CounterChanged)
---@field answered? fun(self: Entity, event: Answered)

---What a player plays as.
---@class HeroClassFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field health? number Full health. At least 1. Default: 100.
---@field speed? number Pixels a second. 0 to 10000. Default: 80.
---@field touch_damage? number Dealt to a player who touches it. At least 0. Default: 0.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field weak_to? string A damage type that hurts it more.
---@field resists? string A damage type that hurts it less.
---@field behaviour? (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound? Id.sounds Replaces the usual sound of a hit.
---@field death_sound? Id.sounds Played when it dies.
---@field energy? number Full energy. 1 to 10000. Default: 100.
---@field energy_refill? number Energy regained each second. 0 to 1000. Default: 8.
---@field dash_cooldown? number Seconds between dashes. 0.1 to 60. Default: 0.6.
---@field weapons? string[] Up to two to start with.
---@field items? string[] Up to two to start with.
---@field ability? AbilityFields? Used with the right button.
---@field passive? string A sentence on what its `stats` and handlers do.
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field unlock? Id.unlocks The lobby offers it only to one who has this.

---With no behaviour, it chases. With the default tags, it turns up in fights.
---@class EnemyFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] `fight` or `boss`, to be chosen for one. Default: { "fight" }.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field health? number Health for a party of one. At least 0.001. Default: 20.
---@field speed? number Pixels a second. 0 to 10000. Default: 40.
---@field touch_damage? number Dealt to a player who touches it. At least 0. Default: 8.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field weak_to? string A damage type that hurts it more.
---@field resists? string A damage type that hurts it less.
---@field behaviour? (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound? Id.sounds Replaces the usual sound of a hit.
---@field death_sound? Id.sounds Played when it dies.
---@field flying? boolean Crosses pits and obstacles.
---@field threat? number What it costs of a fight's budget. 0.1 to 1000. Default: 2.
---@field first_floor? integer A floor, counted from 1. 1 to 1000. Default: 1.
---@field boss_bar? boolean Its name and health are shown as a boss's are.

---It shoots if it has a projectile, and is swung if not.
---@class WeaponFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] `loot`, to be found and sold. Default: { "loot" }.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field rarity? integer 1 is common, 2 rare and 3 legendary. 1 to 3. Default: 1.
---@field unlock? Id.unlocks It is found only if a player has this.
---@field price? integer What a shop asks on the first floor. 1 to 10000. Default: 25.
---@field cooldown? number Seconds between uses. 0.01 to 600. Default: 0.2.
---@field energy? number Energy that a use costs. 0 to 1000. Default: 0.
---@field sound? Id.sounds Played on use.
---@field effect? Id.sprites Shown on use, turned towards the aim.
---@field use? (fun(player: Player): any)? Called on use. Returning false refuses it.
---@field stats? table<string, BonusFields> By stat, what it changes: an item while carried, a weapon while held.
---@field level_stats? table<string, BonusFields> By stat, what each level above the first gives. Usually 5% more damage.
---@field damage? number For each hit or projectile. At least 0. Default: 10.
---@field damage_type? string Of a swing. A projectile has its own. Default: "plain".
---@field reach? number How far a swing reaches. 1 to 256. Default: 32.
---@field arc? number Degrees of a swing. With 0, its `use` does all. 0 to 360. Default: 130.
---@field swing_speed? number Degrees a second. 1 to 100000. Default: 1300.
---@field knockback? number Pixels a second. A negative one pulls. -10000 to 10000. Default: 110.
---@field status? Id.status_effects Given to what a swing hits.
---@field projectile? Id.projectiles What it shoots.
---@field count? integer Projectiles in one shot. 1 to 64. Default: 1.
---@field spread? number Degrees that they fan out over. 0 to 360. Default: 0.
---@field charge? number Seconds to hold it for full damage. A mere tap deals a quarter. 0 to 10. Default: 0.
---@field charge_sound? Id.sounds Played as the charging begins.

---Active if it has `use`. Its handlers and factors work while it is carried.
---@class ItemFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] `loot`, to be found and sold. Default: { "loot" }.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field rarity? integer 1 is common, 2 rare and 3 legendary. 1 to 3. Default: 1.
---@field unlock? Id.unlocks It is found only if a player has this.
---@field price? integer What a shop asks on the first floor. 1 to 10000. Default: 25.
---@field cooldown? number Seconds between uses. 0.01 to 600. Default: 0.2.
---@field energy? number Energy that a use costs. 0 to 1000. Default: 0.
---@field sound? Id.sounds Played on use.
---@field effect? Id.sprites Shown on use, turned towards the aim.
---@field use? (fun(player: Player): any)? Called on use. Returning false refuses it.
---@field stats? table<string, BonusFields> By stat, what it changes: an item while carried, a weapon while held.
---@field level_stats? table<string, BonusFields> The same, for each level above the first.
---@field consumed? boolean Gone once it is used.
---@field speed_factor? number On the carrier's speed. 0 to 10. Default: 1.
---@field energy_factor? number On how fast energy refills. 0 to 10. Default: 1.
---@field damage_factor? number On the damage that is dealt. 0 to 100. Default: 1.
---@field vulnerability? number A factor on the damage that is taken. 0 to 100. Default: 1.

---What weapons and enemies shoot.
---@class ProjectileFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks, flying east.
---@field damage? number Unless a weapon or a script gives another. At least 0. Default: 10.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field size? number Its width. 0.1 to 128. Default: 4.
---@field speed? number Pixels a second. 0 to 10000. Default: 100.
---@field lifetime? number Seconds that it flies. 0.01 to 600. Default: 4.
---@field layer? integer Whose it is. 0 takes the shooter's. 0 to 65535. Default: 0.
---@field mask? integer What it hits. 0 is walls and the foes. 0 to 65535. Default: 0.
---@field pierce? integer How many it passes through. 0 to 1000. Default: 0.
---@field bounces? integer How often it bounces off walls. At least 0. Default: 0.
---@field homing? number Degrees a second that it turns to a foe. 0 to 3600. Default: 0.
---@field returns? boolean After a third of its time, flies back to its shooter.
---@field knockback? number Pixels a second. A negative one pulls. -10000 to 10000. Default: 60.
---@field status? Id.status_effects Given to what it hits.
---@field splash? number As it ends, it hits all else this near. 0 to 256. Default: 0.
---@field end_effect? Id.sprites Shown where it ends.
---@field end_sound? Id.sounds Played as it ends.
---@field light? LightFields? Light that it casts.
---@field on_end? (fun(event: ShotEnded): any)? Called as it ends.

---A passing state of an entity. Giving it again starts its time afresh.
---@class StatusEffectFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field seconds? number How long it lasts. At least 0.01. Default: 3.
---@field prop? Id.props Follows the entity meanwhile.
---@field speed_factor? number On the entity's speed. 0 to 10. Default: 1.
---@field damage_factor? number On the damage that is dealt. 0 to 100. Default: 1.
---@field vulnerability? number A factor on the damage that is taken. 0 to 100. Default: 1.
---@field damage_per_second? number Dealt twice a second, and at its end. At least 0. Default: 0.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field on? Handlers Handlers of (entity, event).

---Furniture, decoration, a trap or a pickup.
---@class PropFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field health? number With none, it cannot be hit. At least 0. Default: 0.
---@field speed? number Pixels a second. 0 to 10000. Default: 0.
---@field touch_damage? number Dealt to a player who touches it. At least 0. Default: 0.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field weak_to? string A damage type that hurts it more.
---@field resists? string A damage type that hurts it less.
---@field behaviour? (fun(self: Entity): boolean?)? What it does.
---@field hurt_sound? Id.sounds Replaces the usual sound of a hit.
---@field death_sound? Id.sounds Played when it dies.
---@field flat? boolean Lies on the floor, under everything else.
---@field price? integer What it costs, in a mode that sells it. 0 to 10000. Default: 0.

---A kind of ground or wall. A sheet with an `edges` animation is auto-tiled.
---@class TileFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites Its top. The idle frames are variants.
---@field face? Id.sprites A front face, which makes it stand up.
---@field layer? integer What it blocks as: WALL, PIT or nothing. 0 to 7. Default: 0.
---@field glow? string Light that it gives off. Such as `#ff8800`. Default: "#000000".

---Furnishes a room. Whatever it paints, every door and open tile stays reachable on foot.
---@class RoomGeneratorFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field generate (fun(layout: Layout): any) Paints the layout.
---@field types? string[] The room types that it makes. Default: { "fight" }.
---@field width? [integer, integer] Least and most, in tiles. Default: { 25, 33 }.
---@field height? [integer, integer] Least and most, in tiles. Default: { 17, 23 }.
---@field icon? Id.sprites Marks its rooms on the minimap.
---@field first_floor? integer A floor, counted from 1. 1 to 1000. Default: 1.
---@field side_room? number The chance that a floor gains a dead end for it, of its first type. 0 to 1. Default: 0.
---@field floor_tags? string[] Only floors whose plan has one of these tags. Empty is all.
---@field once? boolean It makes at most one room, until the floors come round.
---@field turn? boolean Half of its rooms have their width and height swapped.

---Which rooms a floor has, and what they are made of.
---@class FloorPlanFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field plan (fun(random: (fun(low?: integer, high?: integer): number), floor: integer): RoomPlanFields[]) Lists the rooms of a numbered floor, the starting room first.
---@field floors? integer[] The floors that it serves. Empty is all.
---@field after_floor? integer It is a further floor after this one, and has the same number. 0 to 1000. Default: 0.
---@field after? Id.floor_plans The same, but only after a floor with this plan.
---@field mode? Id.modes A mode that has plans of its own uses only those, and alone.
---@field branches_from? string[] The room types to which generators may add side rooms.
---@field ground Id.tiles What `ground` paints.
---@field wall Id.tiles What `wall` paints.
---@field pit? Id.tiles What `pit` paints. Empty uses the wall.
---@field paving? Id.tiles What `paving` paints. Empty uses the ground.
---@field ambient? string The light where nothing shines. Such as `#ff8800`. Default: "#8088a8".
---@field music? Id.sounds Played in a loop.
---@field music_layer? Id.sounds A loop as long as `music`, added to it while a room is locked.
---@field substitutes? SubstituteFields[] Its own versions of things that rooms are generated with.

---The rules of a run. The one with the greatest weight is played unless another is chosen.
---@class ModeFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field setup (fun(game: Game): any) Sets handlers and timers, before any player or room.
---@field won (fun(game: Game): boolean) Asked after every tick, before `lost`.
---@field lost (fun(game: Game): boolean) Asked after every tick.
---@field floors? integer The length of a run, unless another is asked for. 1 to 1000. Default: 1.
---@field floors_called? string What the summary calls those cleared. Default: "Floors".
---@field saved? boolean Its runs are saved and recorded, and earn embers. Default: true.
---@field difficulties? string[] For the lobby, easiest first. The middle one is usual.
---@field without_mechanics? string[] Those that it does not use, such as `dash`, `energy` or `weakness`.
---@field hidden_widgets? string[] The ids of the HUD's widgets that it hides, such as `base:coins`.
---@field revival_hint? string Tells a dead player how they may come back.
---@field opening? StoryPageFields[] Shown in the lobby, once to each profile.
---@field ending? StoryPageFields[] Shown to those who have won, before the summary.

---Typed in chat as a slash and the id's name.
---@class ChatCommandFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field run (fun(player: Player, text: string): string?) Gets the rest of the line; returns an answer.
---@field admin? boolean Only admins may use it.
---@field mode? Id.modes The only mode that has it. Empty is all.

---A part of the HUD: a line of text, a bar, or any tree of widgets. All the HUD is such.
---@class HudWidgetFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field text? (fun(player: Player): string)? Asked ten times a second. Empty hides a line.
---@field icon? Id.sprites Shown before the text.
---@field bar? (fun(player: Player): number?)? How full it is, from 0 to 1. nil hides it.
---@field content? (fun(player: Player): Widget?)? Gives widgets in place of all else, or nil. Asked ten times a second.
---@field part? string With no `text` or `bar`, the `part` that it shows. Such as `map`, `overview`, `slots`, `relics`, `party`, `bosses`, `objective`, `log`, `banner`, `hints`, `reactions`, `prices`, `names`, `prompt_key`.
---@field place? string `map` is under the minimap, `vitals` with the health, and `usual` a part's own place. Such as `map`, `vitals`, `usual`, `top_left`, `top`, `top_right`, `left`, `centre`, `right`, `bottom_left`, `bottom`, `bottom_right`. Default: "map".
---@field x? number Moves it; y is up. -4096 to 4096. Default: 0.
---@field y? number Moves it; y is up. -4096 to 4096. Default: 0.
---@field order? integer In its place, the lowest is nearest the edge. -1000 to 1000. Default: 0.
---@field modal? boolean While it is shown, it takes the player's input.
---@field on_close? (fun(player: Player): any)? Called when a player backs out of a modal one.
---@field colour? string Of its bar, or with none, of its text. Such as `#ff8800`. Default: "#ffffff".
---@field mechanic? string It is hidden in a mode that is without this one.
---@field mode? Id.modes The only mode that has it. Empty is all.

---Something to do with a key, which each player can rebind.
---@class ActionFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field run (fun(player: Player, x: number, y: number): any) Gets the player and the point aimed at.
---@field on_drag? (fun(player: Player, x: number, y: number, to_x: number, to_y: number): any)? Gets two corners of a box that is dragged with its key down. A click is then `run`.
---@field on_release? (fun(player: Player, x: number, y: number): any)? As `run`, when its key is let go.
---@field keys? string[] Up to two, by their places on a US keyboard. Such as `g`, `5`, `f5`, `space`, `lshift`, `arrow_up`, `mouse2`.
---@field pad? string A gamepad's button. Such as `pad_face_b`, `pad_lstick`.
---@field control? string A control of the game's whose buttons it takes over, for `actions_only`. Such as `up`, `down`, `left`, `right`, `use`, `ability`, `dash`, `interact`, `drop`.
---@field when? (fun(player: Player): boolean)? Whether a player has it. Asked ten times a second.
---@field repeats? boolean Holding its key repeats it.
---@field hint? boolean The HUD shows its key and name, but for under a prompt.
---@field admin? boolean Only admins may use it.
---@field mode? Id.modes The only mode that has it. Empty is all.

---Acts on each entity that has a component, in the rooms where players are.
---@class SystemFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field component ComponentName The component that it is for.
---@field run (fun(self: Entity, component: any): any) Gets an entity and its component.
---@field interval? number Seconds between its turns. 0 to 600. Default: 0.1.
---@field mode? Id.modes The only mode that has it. Empty is all.

---What a profile buys with embers or earns, and then has in every run.
---@class UnlockFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field icon? Id.sprites Shown beside it.
---@field price? integer In embers. With 0, only an achievement gives it. 0 to 100000. Default: 30.
---@field apply? (fun(player: Player): any)? Called for each new character that has it.
---@field mode? Id.modes The only mode that has it. Empty is all.

---A number that each entity has, and that gear, relics and status effects change.
---@class StatFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field default? number Its base. At least -1e+06. Default: 0.
---@field low? number The least that it can be. At least -1e+06. Default: 0.
---@field high? number The most that it can be. At least -1e+06. Default: 1000000.
---@field shown? string How it is written. As a percent, 1 is 100%. Such as `number`, `percent`, `seconds`. Default: "number".
---@field lower_is_better? boolean Decides the colour of a change on a card.

---It takes no slot, stacks, and is kept for the run. With the default tags, it is offered.
---@class RelicFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] `loot`, to be offered; `curse`; and its family, such as `fire`. Default: { "loot" }.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field rarity? integer 1 is common, 2 rare and 3 legendary. 1 to 3. Default: 1.
---@field unlock? Id.unlocks It is offered only to one who has this.
---@field most_copies? integer Further ones do nothing. 1 to 1000. Default: 1000.
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field triggers? TriggerFields[] What it does.
---@field numbers? table<string, AmountFields> By name, for its description and its code.
---@field tint? string Its mote's colour. The commonest in a build tints the shots. Such as `#ff8800`. Default: "#ffffff".

---A named change that a player has while holding certain things together.
---@class SynergyFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field needs? string[] Relics and gear, all of them.
---@field needs_tags? table<string, integer> By tag, how many different relics or gear must have it.
---@field icon? Id.sprites Empty takes that of the first that it needs.
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field triggers? TriggerFields[] What it does.
---@field numbers? table<string, AmountFields> By name, for its description and its code.
---@field on? Handlers Functions of (player, event), for events that name the player.

---What an anvil can work into one copy of a weapon. It counts while that is held.
---@class BranchFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field icon? Id.sprites Shown on its card.
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field triggers? TriggerFields[] What it does.
---@field numbers? table<string, AmountFields> By name, for its description and its code.
---@field on? Handlers Functions of (player, event), for events that name the player.

---What two status effects make when they meet on one enemy.
---@class ReactionFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field statuses string[] The two.
---@field icon? Id.sprites Shown in the codex.
---@field consumes? boolean Both effects end. Default: true.
---@field cooldown? number Seconds before that enemy can have it again. 0.1 to 600. Default: 1.
---@field damage? number Dealt to the enemy. At least 0. Default: 0.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field radius? number It is for its friends this near as well. 0 to 512. Default: 0.
---@field gives? Id.status_effects Given to those that it is for.
---@field knockback? number Away from the enemy. -10000 to 10000. Default: 0.
---@field together? number A factor on its damage when two players have brought one each. 1 to 100. Default: 2.
---@field tint? string Of its name, which is shown where it happens. Such as `#ff8800`. Default: "#ffffff".
---@field effect? Id.sprites Shown where it happens.
---@field sound? Id.sounds Played as it happens.
---@field run? (fun(event: Reacted): any)? Called as it happens.

---A way in which a party may make a run harder, in the lobby. It has records of its own.
---@class RunConditionFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field icon? Id.sprites Shown beside it.
---@field embers? integer Percent more embers. 0 to 1000. Default: 15.
---@field unlock? Id.unlocks It is offered only to one who has this.
---@field stats? table<string, BonusFields> By stat, what it changes.
---@field on? Handlers Functions of (game, event), for all events of a type.
---@field each_second? (fun(game: Game): any)? Called once a second.
---@field mode? Id.modes The only mode that has it. Empty is all.

---Earned by a profile once `Player.advance` has brought it to its goal.
---@class AchievementFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] Words by which it is chosen at random.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field icon? Id.sprites Shown beside it.
---@field goal? integer How far it must be advanced. At least 1. Default: 1.
---@field in_one_run? boolean Or else all of a profile's runs add up.
---@field needs? string[] With any, it is earned by earning all these.
---@field embers? integer Given for it. 0 to 100000. Default: 0.
---@field unlock? Id.unlocks Given for it.
---@field secret? boolean Its description is hidden until it is earned.
---@field on? Handlers Functions of (game, event), for all events of a type.
---@field each_second? (fun(game: Game): any)? Called once a second.
---@field mode? Id.modes The only mode that has it. Empty is all.

---The box at an entity's feet, and how it takes a push. Read when the entity is spawned.
---@class ColliderFields
---@field width? number Width of the box. 1 to 128. Default: 12.
---@field height? number Height of the box. 1 to 128. Default: 8.
---@field mask? integer Layers that stop or crowd it; WALL flies. 0 to 65535. Default: 7.
---@field mass? number Knockback is divided by this. At least 0.1. Default: 1.
---@field friction? number How fast a push fades, each second. 0 to 60. Default: 10.

---Where an entity is hit, and where touching it hurts.
---@class HitBoxFields
---@field box? BoxFields The usual box.
---@field states? table<string, BoxFields> Boxes that replace it, by animation.

---Light cast around an entity. Of it, only `Entity.light_radius` can change in a run.
---@class LightFields
---@field radius? number Where the light has faded to nothing. 1 to 512. Default: 64.
---@field colour? string The colour at its centre. Such as `#ff8800`. Default: "#b08050".
---@field flicker? number How much the radius wavers. 0 to 1. Default: 0.
---@field height? number How far above the entity it shines. -64 to 64. Default: 6.

---Blocks the tile on which the entity was spawned, for as long as the entity lasts.
---@class ObstacleFields
---@field layer? integer WALL stops shots and flyers too; 0 nothing. 0 to 7. Default: 4.
---@field columns? integer Tiles across, with its own in the middle. 1 to 9. Default: 1.
---@field rows? integer Tiles from its own northwards. 1 to 9. Default: 1.

---Collected on touch, or bought if the entity has a price. The event `taken` follows.
---@class PickupFields
---@field coins? integer Coins for every player. 0 to 10000. Default: 0.
---@field health? number Health for the one who takes it. At least 0. Default: 0.
---@field magnet? number It flies to a player this near. 0 to 64. Default: 24.
---@field sound? Id.sounds Played when it is collected.

---A player nearby sees a prompt, and answering it emits `Interacted`.
---@class InteractiveFields
---@field verb? string What the prompt offers. Empty switches it off. Default: "Use".
---@field reach? number How near the player must be. 1 to 64. Default: 26.
---@field optional? boolean Bots pass it by.
---@field lines? string[] Shown on its card, in place of its description.

---Tells bots what a person would see at a glance. Only that of its definition counts.
---@class BotHintFields
---@field do string `attack` it before others, `stand` by it, or `use` it and pick an option. Such as `attack`, `stand`, `use`.
---@field reach? number How near to stand. 1 to 256. Default: 24.
---@field chance? number That a bot takes the hint. 0 to 1. Default: 1.

---Keeps track of the nearest entity in reach and in sight, and emits `Sensed` for a new one.
---@class SensorFields
---@field reach? number How far it senses. 1 to 1024. Default: 96.
---@field mask? integer The layers that it senses. 1 to 65535. Default: 8.
---@field tag? string It senses only what has this tag. Empty is anything.
---@field target? integer The id of what it senses now, or 0. At least 0. Default: 0.

---Shoots at whatever the entity's sensor senses, and shows its `attack` animation.
---@class ShooterFields
---@field projectile Id.projectiles What it shoots.
---@field cooldown? number Seconds between shots. 0.05 to 600. Default: 1.
---@field count? integer Projectiles in one shot. 1 to 64. Default: 1.
---@field spread? number Degrees that they fan out over. 0 to 360. Default: 0.
---@field damage? number? Replaces the projectile's.
---@field leads? boolean Aims where a moving target will be. Default: true.
---@field sound? Id.sounds Played with each shot.
---@field waited? number Seconds since the last shot. At least 0. Default: 0.

---Spawns things where it stands, one at a time.
---@class SpawnerFields
---@field thing Id.things What it spawns.
---@field interval? number Seconds between spawns. 0.05 to 600. Default: 3.
---@field count? integer How many are still to come. 0 to 10000. Default: 5.
---@field path? string A path of the room, which they then follow.
---@field waited? number Seconds since the last spawn. At least 0. Default: 0.

---Walks along a path of its room, unless it has a behaviour, and then emits `PathEnded`.
---@class PathFollowerFields
---@field path? string The path's name. Empty is the room's first.
---@field loop? boolean It goes round for ever.
---@field reached? integer How many of the path's points it has passed. At least 0. Default: 0.

---What `Entity.upgrade` turns the entity into.
---@class UpgradesFields
---@field into Id.things Its next form.
---@field price? integer What that costs. At least 0. Default: 0.

---After a time, hits what is around the entity, which then goes, unless it is a player. Bots step out of its way. With friendly fire, one that hits enemies and whose `master` is a player hits the other players too.
---@class StrikeFields
---@field seconds? number Seconds until it strikes. At least 0. Default: 0.8.
---@field radius? number How far it reaches. 1 to 256. Default: 15.
---@field damage? number Dealt to each that it hits. At least 0. Default: 15.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field mask? integer The layers that it hits. 1 to 65535. Default: 8.
---@field status? Id.status_effects Given to what it hits.
---@field effect? Id.sprites Shown as it strikes.
---@field sound? Id.sounds Played as it strikes.
---@field shake? number Pixels by which the view shakes. 0 to 32. Default: 0.

---Words under the entity. Only those of its definition are shown.
---@class SignFields
---@field text string A word or two.
---@field control? string Puts each player's own key before them: `move`, `use`, `map`...

---Kills the entity after a time.
---@class LifetimeFields
---@field seconds number Seconds that it has left. At least 0.

---Soaks damage before the health does, and recharges after a while with no hit.
---@class RechargingShieldFields
---@field strength? number The damage that it soaks when it is full. At least 1. Default: 30.
---@field delay? number Seconds after a hit until it recharges. At least 0. Default: 4.
---@field rate? number What it regains each second. At least 0. Default: 10.
---@field soaked? number How much of its strength is used up. At least 0. Default: 0.
---@field wait? number Seconds of its delay that are left. At least 0. Default: 0.

---What a weapon or an item that lies on the floor will be in a player's hands.
---@class TemperedFields
---@field level? integer Its level. 1 to 99. Default: 1.
---@field branches? string[] Those that it has.

---How the entity's sprite is drawn. In a run, set the entity's fields of the same names.
---@class LookFields
---@field tint? string Multiplies its colours. Such as `#ff8800`. Default: "#ffffff".
---@field scale? number Of the picture alone; its boxes stay. 0.1 to 8. Default: 1.
---@field turn? number Degrees anticlockwise. At least -1e+06. Default: 0.
---@field opacity? number 0 cannot be seen. 0 to 1. Default: 1.

---A line of text over the entity's head.
---@class NamePlateFields
---@field text string Empty shows none.
---@field colour? string Of the text. Such as `#ff8800`. Default: "#f2ead4".

---Gives off particles, which each client makes for itself.
---@class EmitterFields
---@field rate? number Particles a second. 0 to 500. Default: 20.
---@field burst? integer So many more at once, when it is first seen. 0 to 200. Default: 0.
---@field seconds? number How long each lasts. 0.05 to 10. Default: 0.8.
---@field sprite? Id.sprites Of each. Empty is a square speck.
---@field size? number A speck's pixels, or a factor on the sprite. 0.1 to 16. Default: 1.
---@field colour? string As each begins. Such as `#ff8800`. Default: "#ffffff".
---@field end_colour? string? As each fades away. Such as `#ff8800`.
---@field speed? number Pixels a second, at most. 0 to 1000. Default: 20.
---@field angle? number Which way they fly. -360 to 360. Default: 90.
---@field spread? number Degrees that they fan out over. 0 to 360. Default: 60.
---@field gravity? number Pulls them down the screen. -1000 to 1000. Default: 0.
---@field radius? number They begin within this of the entity. 0 to 1024. Default: 2.
---@field y? number How far above its feet. -256 to 256. Default: 6.

---A sound that goes on and on, and is the louder the nearer the entity is.
---@class LoopingSoundFields
---@field sound Id.sounds What is played.
---@field volume? number 0 stops it. 0 to 1. Default: 1.
---@field radius? number Beyond this it is not heard. 1 to 4096. Default: 200.

---In a room with `fog`, its side sees this far around it. A hero without one sees 160.
---@class SightFields
---@field radius? number In pixels. Walls do not shorten it. 0 to 4096. Default: 96.

---Goes with the player who is its `master` from room to room, and from floor to floor.
---@class CompanionFields

---Is stocked with one ware when it is spawned.
---@class StandFields
---@field sells string `weapon`, `item` or `health`; or `gift`, a free item that is used up.

---What rules call an entity. Several may share a name.
---@class NamedFields
---@field name? string Any words, in any letter case.

---Using the entity moves it, emits `LeverPulled`, and plays its animation `down` or `up`.
---@class LeverFields
---@field down? boolean Whether it is down.
---@field sound? Id.sounds Played as it moves. Default: "base:ratchet".

---Blocks the entity's tile unless it is open, and plays its animation `open` or `shut`.
---@class GateFields
---@field open? boolean Whether it is open.
---@field open_sound? Id.sounds Played as it opens. Default: "base:gate_open".
---@field shut_sound? Id.sounds Played as it shuts. Default: "base:gate_shut".

---What the party should do now, for the HUD and for bots.
---@class ObjectiveFields
---@field text? string Shown under the minimap.
---@field target? Entity? Something to go to and use, for those who have found its room.
---@field deadline? number? A `time` that the HUD counts down to.

---Widgets side by side.
---@class RowFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field gap? number Between its children. 0 to 640. Default: 4.
---@field align? string Of its contents. Such as `left`, `centre`, `right`.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---Widgets from the top down. Unless it has an `align`, they fill its width.
---@class ColumnFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field gap? number Between its children. 0 to 640. Default: 2.
---@field align? string Of its contents. Such as `left`, `centre`, `right`.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---Widgets in a table, row by row. Each column is as wide as its widest.
---@class GridFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field columns? integer How many in a row. 1 to 64. Default: 2.
---@field gap? number Between its children. 0 to 640. Default: 4.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A column in a frame.
---@class PanelFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field title? string A heading.
---@field padding? number Around its children. 0 to 640. Default: 10.
---@field gap? number Between its children. 0 to 640. Default: 4.
---@field align? string Of its contents. Such as `left`, `centre`, `right`.
---@field scale? integer Of its title; 1 suits the HUD. 1 to 2. Default: 2.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A column or a grid that scrolls when it is higher than its `height`, or with none, 160.
---@class ListFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field columns? integer How many in a row. 1 to 64. Default: 1.
---@field gap? number Between its children. 0 to 640. Default: 2.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A column that pops up while its parent is pointed at, or has the focus.
---@class TooltipFields
---@field [integer] any
---@field children? Widget[] The widgets in it.
---@field gap? number Between its children. 0 to 640. Default: 2.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---Up to 400 characters, which wrap. Nothing in them is taken as formatting.
---@class TextFields
---@field [integer] any
---@field text? string Shown on it.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field align? string Of its contents. Such as `left`, `centre`, `right`.
---@field scale? integer Enlarges the letters. 1 to 4. Default: 1.
---@field lines? integer At most so many. The last is cut short. 1 to 40. Default: 12.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A sprite's first frame. It is shrunk to fit a `width` or a `height`.
---@class IconFields
---@field [integer] any
---@field sprite? Id.sprites What it shows.
---@field scale? integer Enlarges it. 1 to 8. Default: 1.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field glow? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A bar that is partly full.
---@class BarFields
---@field [integer] any
---@field value? number How full it is: 0 is empty, and 1 or more is full. Default: 0.
---@field text? string Shown on it.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`. Default: "gold".
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---Something to press. With children, it is a card that has them in a column.
---@class ButtonFields
---@field [integer] any
---@field text? string Shown on it.
---@field on_use? (fun(player: Player): any)? Gets who has pressed it.
---@field sprite? Id.sprites Shown before the text.
---@field children? Widget[] The widgets in it.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field enabled? boolean If not, it is grey, and the server takes no answer from it. Default: true.
---@field selected? boolean It is marked, as the chosen one of several.
---@field key? string A key that presses it. Such as `1`, `y`, `f1`.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A box that is ticked or not.
---@class ToggleFields
---@field [integer] any
---@field text? string Shown on it.
---@field value? boolean Whether it is ticked.
---@field on_use? (fun(player: Player, on: boolean): any)? Gets the player and the new value.
---@field enabled? boolean If not, it is grey, and the server takes no answer from it. Default: true.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A number between two others.
---@class SliderFields
---@field [integer] any
---@field text? string Shown on it.
---@field value? number Where it stands. Default: 0.
---@field low? number The least. Default: 0.
---@field high? number The most. Default: 100.
---@field step? number From one value to the next. At least 0.001. Default: 1.
---@field on_use? (fun(player: Player, number: number): any)? Gets the player and the new value.
---@field enabled? boolean If not, it is grey, and the server takes no answer from it. Default: true.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A line to type in. Its `value` follows the typing.
---@class TextFieldFields
---@field [integer] any
---@field value? string What is in it.
---@field hint? string Shown while it is empty.
---@field longest? integer Characters. 1 to 200. Default: 40.
---@field on_use? (fun(player: Player, text: string): any)? Gets the player and the text, on Enter.
---@field enabled? boolean If not, it is grey, and the server takes no answer from it. Default: true.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A part of the HUD that each client fills in from what it knows, such as the map.
---@class PartFields
---@field [integer] any
---@field name string Which. `overview` is a small map of the room. Such as `map`, `overview`, `slots`, `relics`, `party`, `bosses`, `objective`, `log`, `banner`, `hints`, `reactions`, `prices`, `names`, `prompt_key`.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A line in the world.
---@class LineFields
---@field [integer] any
---@field x? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field y? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field to_x? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field to_y? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field opacity? number 1 hides what is behind it. 0 to 1. Default: 1.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A circle in the world.
---@class CircleFields
---@field [integer] any
---@field radius? number In pixels. 0 to 4096. Default: 8.
---@field x? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field y? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field filled? boolean Or else it is an outline.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field opacity? number 1 hides what is behind it. 0 to 1. Default: 1.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A rectangle in the world, around its x and y. Its `width` and `height` are in pixels.
---@class RectangleFields
---@field [integer] any
---@field x? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field y? number Pixels from the window's anchor. -4096 to 4096. Default: 0.
---@field filled? boolean Or else it is an outline.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`.
---@field opacity? number 1 hides what is behind it. 0 to 1. Default: 1.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A waypoint. It is on the maps too, and from afar it points the way from the screen's edge.
---@class MarkerFields
---@field [integer] any
---@field text? string Shown on it.
---@field sprite? Id.sprites Shown with it.
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`. Default: "gold".
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---A colour over the whole world, under the HUD. It fades in and out.
---@class TintFields
---@field [integer] any
---@field colour? string One of the theme's, or any other. Such as `bright`, `pale`, `dim`, `dark`, `gold`, `red`, `green`, `blue`, `orange`, `purple`, `#ff8800`. Default: "dark".
---@field opacity? number 1 hides what is behind it. 0 to 1. Default: 0.3.
---@field id? string Its name, for `set` and `value`.
---@field width? number 0 is as wide as it needs. 0 to 4096. Default: 0.
---@field height? number 0 is as high as it needs. 0 to 4096. Default: 0.
---@field grow? boolean It takes the room that its row or column has to spare.
---@field visible? boolean If not, it takes no room and is not sent. Default: true.
---@field tooltip? string Shown while it is pointed at, or has the focus.

---One room of a floor. The room to the north is at `y + 1`.
---@class RoomPlanFields
---@field x integer Its column on the floor. -1000 to 1000.
---@field y integer Its row on the floor. -1000 to 1000.
---@field type string Decides which generators may furnish it.
---@field doors integer A sum of `Side` values. 0 to 15.
---@field depth? integer Doors between it and the start. 0 to 10000. Default: 0.
---@field generator? Id.room_generators Furnishes it. Empty chooses one by its type.
---@field size? [integer, integer]? In tiles, whatever its generator says.

---What a player keeps in a slot. With the default tags, it turns up in chests and shops.
---@class GearFields
---@field name? string Shown to players. Empty takes it from the id.
---@field description? string A sentence for players.
---@field tags? string[] `loot`, to be found and sold. Default: { "loot" }.
---@field weight? number How often it is chosen; 0 is never. At least 0. Default: 1.
---@field sprite Id.sprites How it looks.
---@field components? Components Its parts.
---@field on? Handlers Functions of (entity, event), for events that name it, or gear's carrier.
---@field rarity? integer 1 is common, 2 rare and 3 legendary. 1 to 3. Default: 1.
---@field unlock? Id.unlocks It is found only if a player has this.
---@field price? integer What a shop asks on the first floor. 1 to 10000. Default: 25.
---@field cooldown? number Seconds between uses. 0.01 to 600. Default: 0.2.
---@field energy? number Energy that a use costs. 0 to 1000. Default: 0.
---@field sound? Id.sounds Played on use.
---@field effect? Id.sprites Shown on use, turned towards the aim.
---@field use? (fun(player: Player): any)? Called on use. Returning false refuses it.
---@field stats? table<string, BonusFields> By stat, what it changes: an item while carried, a weapon while held.
---@field level_stats? table<string, BonusFields> The same, for each level above the first.

---What a mod says of one of its settings.
---@class SettingFields
---@field default any true or false, a number, or text. 1 is whole; 1.0 is not.
---@field description? string A line for the host.
---@field min? number The least that a number may be. Default: -1000000.
---@field max? number The most that a number may be. Default: 1000000.
---@field choices? string[] All that a text may be.

---What a simulated player does, until it is told otherwise.
---@class InputFields
---@field move_x? number How far the stick is tilted. -1 to 1. Default: 0.
---@field move_y? number How far the stick is tilted. -1 to 1. Default: 0.
---@field aim? number An angle. Default: 0.
---@field slot? integer 1 and 2 are weapons; 3 and 4 are items. 1 to 4. Default: 1.
---@field use? boolean Attacks, or uses the item.
---@field dash? boolean Dashes whenever it can.
---@field ability? boolean Uses the class's ability whenever it can.
---@field item? integer 3 or 4 presses that item's own key, once. 0 to 4. Default: 0.
---@field interact? boolean Answers the prompt that the last wait left, once.
---@field drop? boolean Drops what is in the slot, once.

---What a class can do besides using gear.
---@class AbilityFields
---@field name string Shown to players.
---@field description? string A sentence for players.
---@field icon? Id.sprites Shown in the HUD.
---@field cooldown? number Seconds between uses. 0.01 to 600. Default: 6.
---@field reach? number Bots use it when a foe is this near. 0 to 1024. Default: 44.
---@field use (fun(player: Player): any) Called on use. Returning false refuses it.
---@field effect? Id.sprites Shown on the hero, with no wait for the server.
---@field sound? Id.sounds Played as soon.
---@field shake? number Pixels by which the view shakes then. 0 to 16. Default: 0.
---@field projectile? Id.projectiles Shot where the hero aims, and shown as soon.
---@field count? integer Projectiles in one shot. 1 to 64. Default: 1.
---@field spread? number Degrees that they fan out over. 0 to 360. Default: 0.

---A change to a stat, which is (base + adds) x (1 + percents) x factors, within its range.
---@class BonusFields
---@field add? number Added to the base. At least -1e+06. Default: 0.
---@field percent? number 10 is a tenth more. These add up. -100 to 10000. Default: 0.
---@field factor? number Multiplies all the rest. 0 to 100. Default: 1.

---What a floor's rooms get in place of a thing, so that one room suits every floor.
---@class SubstituteFields
---@field placed Id.things What a room asks for, such as `base:any_lamp`.
---@field things string[] It gets one of these, or nothing.

---A picture with a few lines under it.
---@class StoryPageFields
---@field picture Id.sprites It is enlarged to fit, and its `idle` plays.
---@field text string A sentence or two.

---What happens at some moment. Copies raise its chance, or if it has none, its amounts. What it deals may set off other triggers, three deep, but never itself.
---@class TriggerFields
---@field when string `fight` is twice a second while foes are about. One of your own has a colon, and comes by `player:trigger`. Such as `hit`, `crit`, `kill`, `hurt`, `attack`, `dash`, `ability`, `fight`, `cleared`.
---@field chance? number It comes 1 - 1 / (1 + this x copies) of the time; with 0, always. A quick weapon has less for each hit. 0 to 100. Default: 0.
---@field cooldown? number Seconds before it can come again. 0 to 600. Default: 0.
---@field damage? number Dealt to the target, or by each shot. At least 0. Default: 0.
---@field damage_type? string Any word, such as slash or fire. Default: "plain".
---@field radius? number If given, it is for all foes this near the target, or the player. 0 to 512. Default: 0.
---@field gives? Id.status_effects Given to the target.
---@field gains? Id.status_effects Given to the player.
---@field heal? number Health for the player. At least 0. Default: 0.
---@field shoots? Id.projectiles Fired at the target, or in a ring.
---@field count? integer How many it shoots. 1 to 32. Default: 1.
---@field effect? Id.sprites Shown where it happens.
---@field sound? Id.sounds Played as it happens.
---@field run? (fun(event: Triggered): any)? Called first. false stops the rest.

---A number of a relic's, which grows with its copies.
---@class AmountFields
---@field first number With one copy. At least -1e+06.
---@field more? number? For each further copy. Left out, it is as much as the first.
---@field most? number It never goes beyond this, up or down. At least 0. Default: 1000000.
---@field shown? string How it is written. As a percent, 1 is 100%. Such as `number`, `percent`, `seconds`. Default: "number".

---A box around an entity that faces east. It is mirrored when the entity faces west.
---@class BoxFields
---@field width number Width of the box. 0 to 256.
---@field height number Height of the box. 0 to 256.
---@field x? number How far its centre is ahead of the entity. -256 to 256. Default: 0.
---@field y? number How far its centre is north of the entity. -256 to 256. Default: 0.

tutti_layer(server
    SOURCES
        api/api.cpp api/api_builder.cpp api/client.cpp api/covers.cpp api/declared.cpp api/entities.cpp api/game.cpp
        api/globals.cpp api/items.cpp api/reference.cpp api/time_events.cpp
        world/creation.cpp world/destruction.cpp world/items.cpp world/ownership.cpp world/players.cpp
        world/transfers.cpp
        bake.cpp builtins.cpp cover.cpp entity_ref.cpp entry.cpp events.cpp function_checks.cpp host_jobs.cpp
        lifecycle.cpp named_calls.cpp properties.cpp sync.cpp time_event.cpp time_events.cpp waiting_room.cpp
        watchdog.cpp worker.cpp
    USES tutti_entity tutti_jobs)

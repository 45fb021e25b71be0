tutti_layer(frame
    SOURCES arbiter.cpp builder.cpp dependencies.cpp journal.cpp learner.cpp lifecycle.cpp node.cpp node3d.cpp
            node_types.cpp placement.cpp roster.cpp schedule.cpp script_library.cpp simulation.cpp wave.cpp
            wave_runner.cpp
    USES tutti_scene tutti_jobs)

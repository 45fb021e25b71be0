tutti_layer(frame
    SOURCES alarms.cpp arbiter.cpp builder.cpp changes.cpp dependencies.cpp frame_profile.cpp journal.cpp learner.cpp
            lifecycle.cpp mail.cpp migration.cpp modules.cpp node.cpp node3d.cpp node_types.cpp placement.cpp poses.cpp
            reloader.cpp roster.cpp scenes.cpp schedule.cpp script_library.cpp simulation.cpp spatial_index.cpp tags.cpp
            wave.cpp wave_runner.cpp
    USES tutti_scene tutti_jobs)

tutti_layer(jobs SOURCES pool.cpp scheduler.cpp USES tutti_core Threads::Threads)

tutti_layer(jobs SOURCES pool.cpp USES tutti_core Threads::Threads)

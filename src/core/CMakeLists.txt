tutti_layer(core
    SOURCES check.cpp diagnostic.cpp log.cpp names.cpp project_files.cpp suggest.cpp value.cpp
    USES fmt::fmt glm::glm)

tutti_layer(project
    SOURCES document.cpp parse_toml.cpp project.cpp
    USES tutti_reflect
    PRIVATE tomlplusplus::tomlplusplus)

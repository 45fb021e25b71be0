tutti_layer(reflect SOURCES members.cpp registry.cpp type_info.cpp USES tutti_core)

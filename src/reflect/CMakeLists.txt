tutti_layer(reflect SOURCES declared.cpp members.cpp plain.cpp registry.cpp type_info.cpp USES tutti_core)

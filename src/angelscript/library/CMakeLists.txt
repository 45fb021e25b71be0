tutti_layer(library SOURCES library.cpp USES tutti_reflect angelscript::angelscript PRIVATE angelscript::addon)

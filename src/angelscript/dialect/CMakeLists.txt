tutti_layer(dialect SOURCES spelling.cpp USES tutti_reflect PRIVATE angelscript::angelscript)

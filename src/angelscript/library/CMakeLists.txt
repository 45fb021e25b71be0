tutti_layer(library
    SOURCES any_api.cpp array.cpp array_api.cpp binding.cpp container.cpp dictionary.cpp dictionary_api.cpp element.cpp
            freeze.cpp library.cpp maths_api.cpp script_sort.cpp string_api.cpp text.cpp time_api.cpp value_types_api.cpp
    USES tutti_reflect angelscript::angelscript)

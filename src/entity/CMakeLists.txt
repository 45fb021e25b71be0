tutti_layer(entity
    SOURCES catalog.cpp data_files.cpp declaration_words.cpp declarations.cpp directory.cpp entity.cpp entity_pool.cpp
            entity_type.cpp typed_reader.cpp
    USES tutti_project tsl::robin_map)

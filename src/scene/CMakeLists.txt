tutti_layer(scene
    SOURCES assets.cpp blueprints.cpp data_file.cpp document.cpp node_memory.cpp parse_toml.cpp project.cpp query.cpp
            save_format.cpp saves.cpp scene_reader.cpp spec_reader.cpp transform.cpp tree.cpp
    USES tutti_reflect
    PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)

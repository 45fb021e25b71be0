tutti_layer(scene
    SOURCES assets.cpp blueprints.cpp data_file.cpp extent.cpp node_memory.cpp query.cpp save_format.cpp saves.cpp
            scene_reader.cpp spec_reader.cpp transform.cpp tree.cpp value_json.cpp
    USES tutti_project
    PRIVATE nlohmann_json::nlohmann_json)

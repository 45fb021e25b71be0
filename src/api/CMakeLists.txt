# The library that hosts link. It passes on the public headers, and none of the layers'.
add_library(tutti STATIC json.cpp runtime.cpp server.cpp)
add_library(tutti::tutti ALIAS tutti)
tutti_configure(tutti)
target_include_directories(tutti PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tutti PUBLIC glm::glm
                            PRIVATE tutti_editor tutti_physics tutti_lua tutti_angelscript nlohmann_json::nlohmann_json)

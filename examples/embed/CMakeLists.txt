add_executable(embed main.cpp)
tutti_configure(embed)
target_compile_definitions(embed PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/game")
target_link_libraries(embed PRIVATE tutti::tutti)

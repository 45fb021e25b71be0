# Run as a script: has the program NPM fill node_modules, unless it already holds what package-lock.json lists.
set(wanted ${CMAKE_CURRENT_LIST_DIR}/package-lock.json)
set(stamp ${CMAKE_CURRENT_LIST_DIR}/node_modules/.installed)

# Every build folder of a checkout shares node_modules.
file(LOCK ${CMAKE_CURRENT_LIST_DIR}/.install-lock)
execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files ${wanted} ${stamp} RESULT_VARIABLE stale)
if(stale)
    execute_process(COMMAND ${NPM} ci --loglevel error WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
                    COMMAND_ERROR_IS_FATAL ANY)
    file(COPY_FILE ${wanted} ${stamp})
endif()

find_program(TUTTI_NPM npm DOC "The npm that builds the inspector's page, or OFF to leave the page out")

if(TUTTI_NPM)
    # Watching the folders finds new files. CONFIGURE_DEPENDS would too, but leaves no build ever up to date.
    file(GLOB_RECURSE sources LIST_DIRECTORIES true src/*)
    set(folders ${sources})
    list(FILTER folders EXCLUDE REGEX "\\.[a-z]+$")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src ${folders})

    set(dist ${CMAKE_CURRENT_BINARY_DIR}/dist)
    set(page ${dist}/index.html ${dist}/app.js ${dist}/app.css)
    add_custom_command(
        OUTPUT ${page}
        COMMAND ${CMAKE_COMMAND} -DNPM=${TUTTI_NPM} -P install.cmake
        COMMAND ${TUTTI_NPM} run --silent build -- --logLevel warn --outDir ${dist}
        DEPENDS ${sources} index.html package-lock.json tsconfig.json vite.config.ts
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Building the inspector's page"
        VERBATIM)
else()
    message(STATUS "The inspector's page is left out; to have it, install npm and configure again")
    set(page ${CMAKE_CURRENT_SOURCE_DIR}/without_npm/index.html)
endif()

tutti_embed(page ${page})
tutti_layer(page SOURCES embedded.cpp USES tutti_core)

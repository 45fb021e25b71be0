tutti_layer(core
    SOURCES check.cpp diagnostic.cpp encoding.cpp fast_heap.cpp file_index.cpp folder_watcher.cpp log.cpp names.cpp
            project_files.cpp suggest.cpp value.cpp
    USES fmt::fmt glm::glm
    PRIVATE PkgConfig::utf8proc ${CMAKE_DL_LIBS})

find_library(mimalloc_library mimalloc REQUIRED)
file(REAL_PATH ${mimalloc_library} mimalloc_file)
cmake_path(GET mimalloc_file FILENAME mimalloc_file)
string(REGEX MATCH "^[^.]+\\.so(\\.[0-9]+)?" mimalloc_soname ${mimalloc_file})
string(COMPARE NOTEQUAL "${TUTTI_SANITIZE}" "" sanitized)
set_source_files_properties(fast_heap.cpp PROPERTIES
    COMPILE_DEFINITIONS "TUTTI_MIMALLOC=\"${mimalloc_soname}\";TUTTI_SANITIZED=${sanitized}")

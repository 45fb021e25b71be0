# AngelScript comes without a CMake package.
find_path(angelscript_INCLUDE_DIR angelscript.h REQUIRED)
find_library(angelscript_LIBRARY angelscript REQUIRED)
find_library(angelscript_ADDON_LIBRARY angelscript-addon REQUIRED)

add_library(angelscript::angelscript UNKNOWN IMPORTED)
set_target_properties(angelscript::angelscript PROPERTIES
    IMPORTED_LOCATION ${angelscript_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${angelscript_INCLUDE_DIR}
    INTERFACE_COMPILE_DEFINITIONS AS_USE_NAMESPACE)

add_library(angelscript::addon UNKNOWN IMPORTED)
set_target_properties(angelscript::addon PROPERTIES
    IMPORTED_LOCATION ${angelscript_ADDON_LIBRARY}
    INTERFACE_LINK_LIBRARIES angelscript::angelscript)

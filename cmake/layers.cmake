# Gives one of tutti's own targets the language level, warnings and sanitizers of this build.
function(tutti_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    # Fused multiply-adds would make results depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off
                                             -fno-semantic-interposition $<$<BOOL:${TUTTI_WERROR}>:-Werror>)
    target_compile_definitions(${target} PRIVATE TUTTI_CHECKED=$<BOOL:${TUTTI_CHECKED}>)
    if(TUTTI_SANITIZE)
        # AngelScript aligns a script's variables to four bytes, whatever their type.
        target_compile_options(${target} PRIVATE -fsanitize=${TUTTI_SANITIZE} -fno-sanitize=alignment
                                                 -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${TUTTI_SANITIZE})
    endif()
endfunction()

# Makes the current folder the library tutti_<name>, whose headers are included as "<name>/file.h".
# Its include root holds nothing else, so a layer sees only the layers that it USES.
function(tutti_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
    set(root ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)

    add_library(tutti_${name} STATIC ${arg_SOURCES})
    tutti_configure(tutti_${name})
    target_include_directories(tutti_${name} PUBLIC ${root} ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(tutti_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# Makes embedded.cpp, which holds the files that follow, for the function that "<layer>/embedded.h" declares.
function(tutti_embed layer)
    list(JOIN ARGN "|" inputs)
    add_custom_command(
        OUTPUT embedded.cpp
        COMMAND ${CMAKE_COMMAND} -DINPUTS=${inputs} -DOUTPUT=embedded.cpp -DHEADER=${layer}/embedded.h
                -DNAMESPACE=tutti::${layer} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
        VERBATIM)
    set_source_files_properties(embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

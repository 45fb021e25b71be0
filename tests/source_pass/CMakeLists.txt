tutti_test(source_pass_tests SOURCES analysis_test.cpp lowering_test.cpp USES tutti_source PkgConfig::luajit)
target_compile_definitions(source_pass_tests PRIVATE TEST_RUNTIME="${CMAKE_CURRENT_SOURCE_DIR}/runtime.lua")

tutti_test(determinism_tests
    SOURCES audit.cpp determinism_test.cpp random_project.cpp random_script.cpp
    USES test_support fmt::fmt)

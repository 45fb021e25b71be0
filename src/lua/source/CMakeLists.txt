tutti_layer(source
    SOURCES
        annotations.cpp ast.cpp component_writes.cpp constants.cpp declarations.cpp dialect.cpp edits.cpp hoisting.cpp
        lexer.cpp library.cpp output.cpp parser.cpp scopes.cpp sharing.cpp source_pass.cpp tail_calls.cpp
    USES tutti_core)

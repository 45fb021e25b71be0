tutti_layer(dialect
    SOURCES
        assignments.cpp attributes.cpp callbacks.cpp calls.cpp conditions.cpp declare.cpp dialect.cpp expressions.cpp
        import_api.cpp import_library.cpp inheritance.cpp intrinsics.cpp lexer.cpp manifest.cpp overloads.cpp
        parse_declarations.cpp parse_expressions.cpp parse_statements.cpp parse_types.cpp parser.cpp program.cpp
        source.cpp spelling.cpp statements.cpp symbols.cpp user_terms.cpp values.cpp variables.cpp
    USES tutti_reflect
    PRIVATE angelscript::angelscript)

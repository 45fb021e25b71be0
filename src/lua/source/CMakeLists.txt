tutti_layer(source
    SOURCES
        aliases.cpp annotations.cpp assigned_keys.cpp ast.cpp calls.cpp carried_values.cpp changes.cpp checks.cpp
        claims.cpp closing.cpp comparisons.cpp
        component_writes.cpp constants.cpp declarations.cpp dialect.cpp edits.cpp expression_parser.cpp hoisting.cpp
        lexer.cpp library.cpp
        lifting.cpp module_state.cpp moves.cpp output.cpp parser.cpp placeholders.cpp places.cpp scopes.cpp
        sharing.cpp source_pass.cpp tail_calls.cpp
    USES tutti_core)

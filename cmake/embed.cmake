# Run as a script: writes OUTPUT, a C++ file that defines embedded_files() over the |-separated list INPUTS.
string(REPLACE "|" ";" inputs "${INPUTS}")
set(rows "")
foreach(input ${inputs})
    cmake_path(GET input FILENAME name)
    file(READ ${input} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "        {\"${name}\", \"${bytes}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"${HEADER}\"

std::span<const tutti::EmbeddedFile> ${NAMESPACE}::embedded_files() {
    using namespace std::string_view_literals;
    static constexpr EmbeddedFile kFiles[] = {
${rows}    };
    return kFiles;
}
")

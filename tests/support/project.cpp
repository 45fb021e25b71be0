#include "support/project.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tutti::test {

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string dump_of(World& world) {
    std::ostringstream text;
    dump(world, text);
    return text.str();
}

Project::Project(std::initializer_list<File> files) {
    std::string name = std::filesystem::temp_directory_path() / "tutti-test-XXXXXX";
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    folder_ = name;
    for (const File& file : files) write(file.path, file.text);
}

Project::~Project() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void Project::write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((folder_ / path).parent_path());
    std::ofstream(folder_ / path, std::ios::binary) << text;
}

bool lift_time_limit(const Project& project) {
    const std::string settings = read_file(project.folder() / "tutti.toml");
    if (settings.find("[limits]") != std::string::npos) return false;
    project.write("tutti.toml", settings + "\n[limits]\nentry_seconds = 60.0\n");
    return true;
}

std::string Log::text() const {
    std::string all;
    for (const LogLine& line : lines) all += to_string(line) + '\n';
    return all;
}

std::string scene_with(const std::string& script, const std::string& type, const std::string& more) {
    return "[[node]]\nname = 'level'\n[[node]]\nname = 'subject'\ntype = '" + type + "'\nscripts = ['" + script +
           "']\n" + more;
}

} // namespace tutti::test

#include "project/project.h"

namespace tutti {
namespace {

constexpr int kLargestLaneMib = 1 << 20;

class SettingsReader : ElementReader {
public:
    SettingsReader(Project& project, Diagnostics& problems)
        : ElementReader(kSettingsFile, problems), project_(project), settings_(project.settings) {}

    void read(const Element& root) {
        // [settings] belongs to the server's scripts, which declare its keys.
        is_table(root, {"name", "main_scene", "globals", "runtime", "limits", "script", "server", "settings"});
        if (const Element* name = root.find("name")) assign(settings_.name, text(*name));
        if (const Element* scene = root.find("main_scene"); scene && text(*scene)) {
            settings_.main_scene = path(*scene);
            project_.main_scene_line = scene->line;
        }
        if (const Element* globals = root.find("globals")) {
            for (const Element* prefab : texts(*globals)) settings_.globals.push_back(path(*prefab));
            project_.globals_line = globals->line;
        }
        if (const Element* runtime = root.find("runtime")) read_runtime(*runtime);
        if (const Element* limits = root.find("limits")) read_limits(*limits);
        if (const Element* script = root.find("script")) read_script(*script);
        if (const Element* server = root.find("server")) read_server(*server);
    }

private:
    template <class T, class Read>
    static void assign(T& setting, const std::optional<Read>& value) {
        if (value) setting = static_cast<T>(*value);
    }

    std::string path(const Element& element) const {
        std::string normal;
        attempt(element.line, [&] { normal = project_.files.resolve(element.scalar.as<std::string>()); });
        return normal;
    }

    void read_runtime(const Element& table) {
        if (!is_table(table, {"lanes", "lockstep", "physics_rate", "gravity"})) return;
        if (const Element* lanes = table.find("lanes")) assign(settings_.lanes, integer(*lanes, 1, kMostLanes));
        if (const Element* lockstep = table.find("lockstep")) assign(settings_.lockstep, flag(*lockstep));
        if (const Element* rate = table.find("physics_rate")) read_physics_rate(*rate);
        if (const Element* gravity = table.find("gravity")) read_gravity(*gravity);
    }

    void read_physics_rate(const Element& rate) {
        assign(settings_.physics_rate, positive_number(rate));
        if (settings_.physics_rate > 1e5) report(rate.line, "physics_rate takes at most 100,000 steps a second");
    }

    void read_gravity(const Element& gravity) {
        if (const auto value = components(gravity, Kind::Vec3, "gravity")) settings_.gravity = value->as<Vec3>();
        const auto is_sound = [](float part) { return std::abs(part) <= 1e9F; };
        if (!is_sound(settings_.gravity.x) || !is_sound(settings_.gravity.y) || !is_sound(settings_.gravity.z))
            report(gravity.line, "gravity must be from -1e+09 to 1e+09 on each axis");
    }

    void read_limits(const Element& table) {
        if (!is_table(table, {"entry_seconds", "lane_memory_mib"})) return;
        if (const Element* seconds = table.find("entry_seconds"))
            assign(settings_.entry_seconds, positive_number(*seconds));
        if (const Element* memory = table.find("lane_memory_mib"))
            assign(settings_.lane_memory_mib, integer(*memory, 1, kLargestLaneMib));
    }

    void read_script(const Element& table) {
        if (!is_table(table, {"mutable_globals_allowed_namespaces"})) return;
        if (const Element* namespaces = table.find("mutable_globals_allowed_namespaces"))
            for (const Element* name : texts(*namespaces))
                settings_.mutable_globals_allowed_namespaces.push_back(name->scalar.as<std::string>());
    }

    void read_server(const Element& table) {
        if (!is_table(table, {"listen", "database"})) return;
        if (const Element* listen = table.find("listen")) assign(settings_.listen, text(*listen));
        if (const Element* database = table.find("database")) assign(settings_.database, text(*database));
    }

    Project& project_;
    ProjectSettings& settings_;
};

} // namespace

Project::Project(const std::filesystem::path& folder) : files(folder) {
    if (!files.exists(kSettingsFile) && files.describe_hindrance(kSettingsFile).empty()) return;
    Diagnostics problems;
    ElementReader(kSettingsFile, problems).attempt(0, [&] {
        document = parse_toml(files.read(kSettingsFile), kSettingsFile);
        SettingsReader(*this, problems).read(document);
    });
    if (!problems.empty()) throw LoadError(std::move(problems));
}

} // namespace tutti

#include "determinism/random_project.h"

#include "determinism/random_script.h"

#include <array>

#include <fmt/format.h>

namespace tutti::test {
namespace {

constexpr auto kLaneCounts = std::to_array({2, 3, 5, 8, 16});

/// Ties the scene's own nodes together before the first frame, some of them in circles.
constexpr std::string_view kLevelScript = R"(local M = {{}}
function M:begin()
    local all = self:children()
    for _ = 1, {} do
        local one, other = all[math.random(#all)], all[math.random(#all)]
        if one ~= other then one:addDependsOn(other) end
        if one ~= other and math.random(3) == 1 then other:addDependsOn(one) end
    end
end
return M
)";

class ProjectWriter {
public:
    ProjectWriter(const Project& project, std::uint64_t seed) : project_(project), dice_(seed) {}

    void write() {
        const bool lockstep = dice_.one_in(3);
        project_.write("tutti.toml",
                       fmt::format("[runtime]\nlanes = {}\nlockstep = {}\n[limits]\nentry_seconds = 120\n",
                                   dice_.pick(kLaneCounts), lockstep));
        project_.write("lib/purse.lua", std::string(kPurseModule));
        project_.write("scripts/level.lua", fmt::format(kLevelScript, dice_.between(0, 6)));
        project_.write("scripts/0.lua", random_parallel_script(dice_));
        for (int i = 1; i <= script_count_; ++i)
            project_.write(fmt::format("scripts/{}.lua", i), random_script(dice_, lockstep));
        project_.write("prefabs/family.toml", family());
        project_.write("scenes/main.toml", scene());
    }

private:
    std::string vault(std::string_view name, std::string_view more = "") {
        return vault(name, more, dice_.between(1, script_count_));
    }

    static std::string vault(std::string_view name, std::string_view more, int script) {
        return fmt::format("[[node]]\nname = '{}'\ntype = 'Vault'\ntags = ['vault']\nscripts = ['scripts/{}.lua']\n{}",
                           name, script, more);
    }

    static std::string rival(std::string_view name) { return fmt::format("vars.rival = 'node://root/{}'\n", name); }

    std::string family() {
        std::string text = vault("head");
        text += vault("elder", rival("younger"));
        text += vault("younger", rival("elder") + (dice_.one_in(2) ? "parent = 'elder'\n" : ""));
        return text;
    }

    std::string scene() {
        std::string text = "[[node]]\nname = 'level'\nscripts = ['scripts/level.lua']\n" + vault("leader");
        for (int pair = dice_.between(6, 14); pair > 0; --pair) {
            const std::string left = fmt::format("left{}", pair), right = fmt::format("right{}", pair);
            text += vault(left, rival(right));
            if (dice_.one_in(8)) text += fmt::format("interacts_with = ['node://root/{}']\n", right);
            text += vault(right, rival(left));
            if (dice_.one_in(4)) text += vault(left + "child", rival(right) + fmt::format("parent = '{}'\n", left));
        }
        // Whatever the other scripts turn out to be, these run in parallel and get suspended.
        text += vault("crowd", rival("leader") + fmt::format("count = {}\n", dice_.between(6, 16)), 0);
        return text + fmt::format("[[node]]\nname = 'family'\nprefab = 'prefabs/family.toml'\ncount = {}\n",
                                  dice_.between(1, 4));
    }

    const Project& project_;
    Dice dice_;
    int script_count_ = dice_.between(2, 5);
};

} // namespace

void write_random_project(const Project& project, std::uint64_t seed) { ProjectWriter(project, seed).write(); }

} // namespace tutti::test

// A program of its own, because it replaces `operator new`. Sanitizers replace that too, and so leave it out.
#include "support/host_types.h"
#include "support/project.h"

#include <atomic>
#include <cstdlib>

#include <dlfcn.h>
#include <gtest/gtest.h>

namespace {
std::atomic<std::size_t> allocations;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace tutti::test {
namespace {

TEST(Allocation, NoneInASteadyFrame) {
    const Project project{{"scenes/main.toml", scene_with("a.lua", "Probe", R"(count = 200
vars = { target = "node://root/goal" }
[[node]]
name = "goal"
type = "Node3D"
fields = { position = [100, 0, 0] }
[[node]]
name = "counter"
type = "Counter")")},
                          {"a.lua", R"(local M = { target = Node3D }
function M:tick()
    self.position = self.position + (self.target.position - self.position):normalize() * Time.delta()
    self:hurt(0.25)
end
return M)"}};
    for (const int workers : {0, 3}) {
        Runtime runtime(project.options(workers));
        register_host_types(runtime.types());
        const auto world = runtime.load();
        for (int frame = 0; frame < 100; ++frame) world->step(1.0 / 60);
        const std::size_t before = allocations;
        for (int frame = 0; frame < 100; ++frame) world->step(1.0 / 60);
        EXPECT_EQ(allocations - before, 0U) << workers << " workers";
        EXPECT_EQ(world->root()->find("subject_1")->as<Probe>()->health, 50);
    }
}

TEST(Allocation, TheHostKeepsItsMalloc) {
    Dl_info owner{};
    ASSERT_NE(dladdr(dlsym(RTLD_DEFAULT, "malloc"), &owner), 0);
    EXPECT_TRUE(std::filesystem::path(owner.dli_fname).filename().string().starts_with("libc.")) << owner.dli_fname;
}

} // namespace
} // namespace tutti::test

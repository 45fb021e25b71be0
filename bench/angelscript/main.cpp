// The server's baseline: stock AngelScript, embedded in the usual way.
#include "angelscript/workloads.h"

int main(int argc, char** argv) {
    using namespace tutti::bench;
    return run_server_trial(
        argc, argv,
        {{"pooled", measure_pooled_contexts}, {"kept", measure_kept_contexts}, {"compile", measure_compile}});
}

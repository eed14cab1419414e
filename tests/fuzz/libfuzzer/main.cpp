#include "tests/fuzz/targets.h"

#include <QCoreApplication>
#include <QFile>

#include <cstdio>

namespace {

const Podhatch::FuzzTarget *target = nullptr;

} // namespace

// The target is named by PODHATCH_FUZZ_TARGET. Its samples go into the corpus, which is the last argument.
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) // NOLINT(readability-identifier-naming): libFuzzer's name
{
    static const QCoreApplication application(*argc, *argv);
    for (const Podhatch::FuzzTarget &each : Podhatch::FuzzTarget::all()) {
        if (!qEnvironmentVariableIsSet("PODHATCH_FUZZ_TARGET"))
            std::puts(each.name);
        else if (qgetenv("PODHATCH_FUZZ_TARGET") == each.name)
            target = &each;
    }
    if (!target)
        std::exit(qEnvironmentVariableIsSet("PODHATCH_FUZZ_TARGET") ? 1 : 0);
    for (qsizetype i = 0; i < target->samples.size(); ++i) {
        if (QFile file(QCoreApplication::arguments().last() + QStringLiteral("/sample-%1").arg(i));
            file.open(QIODevice::WriteOnly))
            file.write(target->samples[i]);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) // NOLINT(readability-identifier-naming): the same
{
    if (!target->holds(QByteArray(bytes, qsizetype(size))))
        std::abort();
    return 0;
}

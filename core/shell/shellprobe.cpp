#include "core/shell/shellprobe.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/exec/containerscript.h"
#include "core/exec/execstream.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

template<typename T, typename Read>
Job<T> *askAbout(const ShellProbe &shell, const QString &script, const QByteArray &wish, QObject *owner, Read read)
{
    auto *job = new Job<T>(owner);
    const ExecRequest request{.container = shell.host,
                              .command = {"sh", "-c", containerScript(script), "sh", shell.id, wish},
                              .isHarmless = true};
    runToEnd(shell.cluster, request, job)->thenOrFail(job, [job, read](const ExecOutcome &outcome) {
        job->finish(read(outcome));
    });
    return job;
}

Result<bool> wasAgentFound(const ExecOutcome &outcome)
{
    constexpr int noAgent = 3;
    if (outcome.status != 0 && outcome.status != noAgent)
        return Error(Error::Kind::Stalled, Tr::tr("The agent that keeps the shell does not respond."));
    return outcome.status == 0;
}

} // namespace

Job<QByteArray> *ShellProbe::folder(QObject *owner) const
{
    return askAbout<QByteArray>(*this, u"findshell.sh"_s, "folder", owner,
                                [](const ExecOutcome &outcome) -> Result<QByteArray> {
                                    if (outcome.status == 0 && outcome.output.startsWith('/'))
                                        return outcome.output.chopped(1);
                                    return Error(Error::Kind::NotFound, Tr::tr("The shell's folder is not known."));
                                });
}

Job<QString> *ShellProbe::program(QObject *owner) const
{
    return askAbout<QString>(*this, u"findshell.sh"_s, "program", owner,
                             [](const ExecOutcome &outcome) -> Result<QString> {
                                 const QByteArray verdict = outcome.output.left(64).trimmed();
                                 if (verdict == "idle")
                                     return QString();
                                 if (verdict.startsWith("runs "))
                                     return printable(QString::fromUtf8(verdict.mid(5)));
                                 return Error(Error::Kind::NotFound, Tr::tr("It is not known what the shell runs."));
                             });
}

Job<bool> *ShellProbe::hangUp(QObject *owner) const
{
    return askAbout<bool>(*this, u"findshell.sh"_s, "hangup", owner,
                          [](const ExecOutcome &outcome) { return outcome.status == 0; });
}

Job<ShellProbe::Standing> *ShellProbe::standing(QObject *owner) const
{
    return askAbout<Standing>(*this, u"findagent.sh"_s, "check", owner,
                              [](const ExecOutcome &outcome) -> Result<Standing> {
                                  constexpr int noShell = 4;
                                  if (outcome.status == noShell)
                                      return Standing::Exited;
                                  const Result<bool> isThere = wasAgentFound(outcome);
                                  if (!isThere)
                                      return isThere.error();
                                  return *isThere ? Standing::Runs : Standing::Gone;
                              });
}

Job<bool> *ShellProbe::endKept(QObject *owner) const
{
    return askAbout<bool>(*this, u"findagent.sh"_s, "end", owner, wasAgentFound);
}

void finishInBackground(const std::function<Job<bool> *(QObject *)> &start, int tries,
                        const std::function<void(const Result<bool> &)> &then)
{
    Worker::start(std::make_shared<Worker>(), [=] {
        Result<bool> found = false;
        for (int attempt = 0; attempt < tries && found && !*found; ++attempt) {
            Worker::waitAtMost(std::chrono::seconds(attempt), [] { return false; });
            found = Worker::awaitAtMost(std::chrono::seconds(8), start(nullptr)).value_or(Worker::cancelledError());
        }
        if (then)
            then(found);
    });
}

} // namespace Podhatch

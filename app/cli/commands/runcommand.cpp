#include "app/cli/commands/commands.h"
#include "app/cli/invocation/changing.h"
#include "app/cli/output/console.h"
#include "core/base/tr.h"
#include "core/lending/lentprogram.h"
#include "core/platform/process/foreground.h"

#include <QFile>
#include <QTimer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace Podhatch {

namespace {

// A login plugin runs first, because the terminal is the command's from then on.
Result<Done> logIn(Invocation &run, const ClusterPtr &cluster)
{
    if (Result<Done> login = run.logInToBastions(); !login)
        return login;
    return run.await(runOnIoThread<Done>(nullptr, [cluster](QObject *scope) {
        auto *job = new Job<Done>(scope);
        cluster->link(job)->thenOrFail(job, [job](const Link &) { job->finish(Done()); });
        return job;
    }));
}

// There is no button to try a failed login again, so a later request does. The user may have logged in elsewhere.
// A bastion is not tried again, since it may lock the account.
void followTroubles(LentRoute &route, const ClusterPtr &cluster)
{
    auto *pause = new QTimer(&route);
    pause->setSingleShot(true);
    pause->callOnTimeout(pause, [cluster] { cluster->retry(); });
    QObject::connect(&route, &LentRoute::troubled, &route, [pause, said = QString()](const Error &error) mutable {
        if (error.kind == Error::Kind::Login && error.failedStop < 0 && !pause->isActive())
            pause->start(std::clamp<std::chrono::milliseconds>(2 * pause->intervalAsDuration(), 5s, 5min));
        if (std::exchange(said, error.text()) != error.text())
            Console::note(said);
    });
}

Result<Done> startBorrower(QByteArrayList command, const LentRoute &route, const QProcessEnvironment &inherited)
{
    QStringList words;
    for (const QByteArray &word : std::as_const(command))
        words.append(QFile::decodeName(word));
    const Result<LentProgram> program = LentProgram::of(words, route, inherited);
    if (!program)
        return program.error();
    for (const QString &argument : program->addedArguments)
        command.append(QFile::encodeName(argument));
    QByteArrayList variables;
    for (const QString &variable : program->variables.toStringList())
        variables.append(QFile::encodeName(variable));
    return Foreground::start(command, LentRoute::withheldVariables() + program->variables.keys(), variables);
}

Result<int> runWithRoute(Invocation &run)
{
    constexpr int cannotRun = 126;
    constexpr int notFound = 127;
    const QByteArrayList &command = run.arguments().afterDashes;
    if (command.isEmpty() || !run.operands().isEmpty())
        return usageError(Tr::tr("run takes a command after --, as in: run -- helm list"));
    const Result<ClusterPtr> cluster = run.connect();
    if (!cluster)
        return cluster.error();
    // This comes before the login, so that it runs while a worker sets up TLS.
    Result<std::unique_ptr<LentRoute>> route = LentRoute::open(
        *cluster, run.namespaceName(), run.arguments().has("yes") ? Consent::standing() : Consent::none(),
        Tr::tr("To confirm changes, use: podhatch-cli run --yes"));
    if (const Result<Done> ready = route ? logIn(run, *cluster) : route.error(); !ready)
        return ready.error();
    followTroubles(**route, *cluster);
    run.workspace().plugins().giveUpTerminal();
    const Result<Done> started = startBorrower(command, **route, run.workspace().environment());
    if (!started) {
        Console::note(started.error().text());
        return started.error().kind == Error::Kind::NotFound ? notFound : cannotRun;
    }
    (*route)->dialAhead();
    run.workspace().settings().followFile(); // The context may be marked read-only meanwhile.
    const Foreground::Ending ending =
        *run.await(runOnWorker<Foreground::Ending>(nullptr, [](Worker &) { return Foreground::wait(); }));
    route->reset();
    if (ending.signal != 0)
        Foreground::endBy(ending.signal);
    return ending.status;
}

Subcommand runCommand()
{
    const CommandSyntax syntax{
        .name = "run",
        .usages = {{"-- COMMAND...", Tr::tr("Run kubectl, helm or another program over this context's route.")}},
        .description =
            Tr::tr("The command gets a temporary KUBECONFIG with this one context, which holds none of your passwords "
                   "or keys. "
                   "A read-only context refuses its changes, and so does a production context without --yes."),
        .flags = {yesFlag()},
        .examples = {"run -- helm list", "run --context staging -n shop -- kubectl get pods"},
    };
    return {runWithRoute, syntax};
}

const Subcommand::Entry runEntry(runCommand);

} // namespace

} // namespace Podhatch

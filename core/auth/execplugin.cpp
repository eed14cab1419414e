#include "core/auth/execplugin.h"

#include "core/auth/execcredential.h"
#include "core/base/log.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/childprocess.h"
#include "core/threads/threads.h"
#include "core/transport/directfetch.h"

#include <QDir>
#include <QStandardPaths>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr std::chrono::minutes timeLimit(10); // Long enough to find a phone and type a device code.
constexpr qsizetype outputLimit = qsizetype(4) << 20;

QString whyProgramIsMissing(const QString &program, const QString &path)
{
    const QString command = printable(program);
    const QString user = ChildProcess::userName();
    if (!QDir::isAbsolutePath(program)) {
        return Tr::tr("The login plugin \"%1\" was not found, running as the user %2. The PATH searched was: %3")
            .arg(command, user, printable(path));
    }
    if (QFileInfo::exists(program))
        return Tr::tr("The login plugin %1 cannot be run by the user %2").arg(command, user);
    return Tr::tr("The login plugin %1 was not found, running as the user %2").arg(command, user);
}

Result<QString> findProgram(const ExecConfig &exec, const QString &path)
{
    const QStringList folders = path.split(QDir::listSeparator(), Qt::SkipEmptyParts);
    const bool isPath = QDir::isAbsolutePath(exec.command);
    const QString program =
        isPath || !folders.isEmpty() ? QStandardPaths::findExecutable(exec.command, folders) : QString();
    if (!program.isEmpty())
        return program;

    return Error(Error::Kind::Login, whyProgramIsMissing(exec.command, path) + u'.',
                 exec.installHint.isEmpty() ? Tr::tr("Install it, or put its full path in the kubeconfig.")
                                            : withoutEscapes(exec.installHint.toUtf8()));
}

} // namespace

ExecPlugin::ExecPlugin(const Context &context, std::shared_ptr<PluginHost> host)
    : m_exec(context.user.exec.value())
    , m_cluster(context.cluster)
    , m_host(std::move(host))
{
}

bool ExecPlugin::serves(const Context &context) const
{
    return context.user.exec == m_exec && (!m_exec.provideClusterInfo || context.cluster == m_cluster);
}

Job<Credentials> *ExecPlugin::fetch(const RoutePolicy &policy, const std::optional<Credentials> &)
{
    const bool hasTerminal = m_host->console() == PluginHost::Console::Provided
                          || (m_host->console() == PluginHost::Console::Inherited && ChildProcess::inputIsTerminal());
    const bool interactive = hasTerminal && m_exec.interactive != ExecConfig::Interactive::Never;
    auto *job = new Job<Credentials>(this);
    runOnWorker<Launch>(job, [exec = m_exec, cluster = m_cluster, policy, interactive](Worker &) -> Result<Launch> {
        const Result<QString> program = findProgram(exec, policy.environment.value(u"PATH"_s));
        if (!program)
            return program.error();
        if (!interactive && exec.interactive == ExecConfig::Interactive::Always) {
            return Error(Error::Kind::Login,
                         Tr::tr("The login plugin \"%1\" needs a terminal, and standard input is not one.")
                             .arg(printable(exec.command)),
                         Tr::tr("Run this command from a terminal."));
        }
        const Result<QByteArray> info = execInfo(exec, cluster, interactive);
        if (!info)
            return info.error();
        QProcessEnvironment environment = policy.pluginEnvironment(cluster.server, fetchDirectly);
        for (const auto &[name, value] : exec.environment)
            environment.insert(name, value);
        environment.insert(u"KUBERNETES_EXEC_INFO"_s, QString::fromUtf8(*info));
        return Launch{*program, environment};
    })->thenOrFail(job, [this, interactive, job](const Launch &launch) { run(launch, interactive, job); });
    return job;
}

void ExecPlugin::run(const Launch &launch, bool interactive, Job<Credentials> *job)
{
    PluginHost *host = m_host.get();
    const int id = host->nextRun();
    const QString command = printable(m_exec.command);
    const bool inWindow = host->console() == PluginHost::Console::Provided;

    auto *process = new ChildProcess(job);
    process->setProcessEnvironment(launch.environment);
    const bool hasOwnTerminal = interactive && inWindow && process->attachToNewTerminal();
    if (interactive && !inWindow) {
        process->setInputChannelMode(QProcess::ForwardedInputChannel);
        process->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    } else if (!hasOwnTerminal) {
        process->setStandardInputFile(QProcess::nullDevice());
        if (host->console() != PluginHost::Console::Inherited)
            process->detachFromTerminal();
    }

    const auto said = std::make_shared<QByteArray>();
    const auto fail = [=](const QString &message) {
        // On the command line its words are on the screen already.
        const QString words = inWindow ? withoutEscapes(said->right(2000)) : QString();
        Error error(Error::Kind::Login, message);
        error.quotation = words.isEmpty() ? QString() : Tr::tr("It said: %1").arg(words);
        job->finish(error);
    };
    const auto show = [=](const QByteArray &output) {
        *said += output;
        if (said->size() > outputLimit)
            fail(Tr::tr("The login plugin \"%1\" printed more than the limit of %2 MiB.")
                     .arg(command, QString::number(outputLimit >> 20)));
        else
            emit host->printed(id, output);
    };
    connect(process, &ChildProcess::terminalOutput, job, show);
    connect(process, &QProcess::readyReadStandardError, job, [=] { show(process->readAllStandardError()); });
    connect(process, &QProcess::readyReadStandardOutput, job, [=] {
        if (process->bytesAvailable() > outputLimit)
            fail(Tr::tr("The login plugin \"%1\" printed more than the limit of %2 MiB.")
                     .arg(command, QString::number(outputLimit >> 20)));
    });
    connect(process, &QProcess::errorOccurred, job, [=](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            fail(Tr::tr("The login plugin \"%1\" could not be started as the user %2: %3.")
                     .arg(command, ChildProcess::userName(), process->errorString()));
    });
    connect(process, &QProcess::finished, job, [=, exec = m_exec](int code, QProcess::ExitStatus status) {
        process->readTerminal();
        qCInfo(Log::auth) << "The login plugin" << exec.command << "ended with status" << code;
        if (status == QProcess::CrashExit)
            fail(Tr::tr("The login plugin \"%1\" was ended by a signal.").arg(command));
        else if (code != 0)
            fail(Tr::tr("The login plugin \"%1\" failed with exit status %2.").arg(command, QString::number(code)));
        else
            job->finish(readExecCredential(process->readAllStandardOutput(), exec));
    });
    QTimer::singleShot(timeLimit, job, [=] {
        fail(Tr::tr("The login plugin \"%1\" did not finish within %2 minutes.")
                 .arg(command, QString::number(timeLimit.count())));
    });

    connect(host, &PluginHost::typed, job, [=](int run, const QByteArray &input) {
        if (run == id)
            process->writeToTerminal(input);
    });
    connect(host, &PluginHost::resized, job, [=](int run, QSize cells) {
        if (run == id)
            process->resizeTerminal(cells);
    });
    connect(host, &PluginHost::cancelled, job, [=](int run) {
        if (run == id)
            job->finish(Error(Error::Kind::Login, Tr::tr("The login with \"%1\" was cancelled.").arg(command)));
    });
    connect(job, &QObject::destroyed, host, [host, id] { emit host->finished(id); });

    emit host->started(id, command, hasOwnTerminal, m_exec.interactive == ExecConfig::Interactive::Always);
    qCInfo(Log::auth) << "Running the login plugin" << launch.program;
    process->start(launch.program, m_exec.arguments);
}

} // namespace Podhatch

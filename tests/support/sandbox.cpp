#include "tests/support/sandbox.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

#include <filesystem>

using namespace Qt::StringLiterals;

namespace Podhatch {

static QStringList withAgent(QStringList arguments)
{
    const QStringList commands{u"cp"_s, u"sync"_s, u"ls"_s};
    if (const auto command = std::ranges::find_first_of(arguments, commands); command != arguments.end())
        arguments.insert(command - arguments.begin() + 1, u"--agent=on"_s);
    return arguments;
}

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray randomBytes(qsizetype size, quint32 seed)
{
    QList<quint32> words(size / 4 + 1);
    QRandomGenerator(seed).fillRange(words.data(), words.size());
    return {reinterpret_cast<const char *>(words.constData()), size};
}

QByteArray md5sumOf(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex() + "  -\n";
}

QProcessEnvironment environmentOf(const QStringList &assignments)
{
    QProcessEnvironment environment;
    for (const QString &assignment : assignments)
        environment.insert(assignment.section(u'=', 0, 0), assignment.section(u'=', 1));
    return environment;
}

Outcome finish(QProcess &process)
{
    if (!QTest::qWaitFor([&process] { return process.state() == QProcess::NotRunning; }, 4 * patience))
        return {-1, {}, u"The test gave up waiting for "_s + process.program()};
    const bool exited = process.exitStatus() == QProcess::NormalExit && process.error() != QProcess::FailedToStart;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

Sandbox::Sandbox()
{
    set(u"HOME"_s, m_folder.path());
    set(u"XDG_CONFIG_HOME"_s, path(u".config"_s));
}

// Qt cannot remove a file whose name is not UTF-8.
Sandbox::~Sandbox()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_folder.path().toStdString(), ignored);
}

QString Sandbox::write(const QString &name, const QByteArray &content) const
{
    QFile file(path(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly)
        || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QByteArray Sandbox::describe(const QByteArray &folder) const
{
    return shell("cd " + folder
                 + R"( && { find . -type l -printf '%p %l\n'; find . -mindepth 1 ! -type l -printf '%p %y %m %Ts\n';)"
                   " find . -type f -exec md5sum {} +; } | LC_ALL=C sort");
}

QString Sandbox::script(const QString &name, const QByteArray &body) const
{
    const QString file = write(name, "#!/bin/sh\n" + body + '\n');
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return file;
}

std::unique_ptr<QProcess> Sandbox::start(const QString &program, const QStringList &arguments) const
{
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(m_folder.path());
    process->start(program, testsAgent && program == cliProgram() ? withAgent(arguments) : arguments);
    return process;
}

Outcome Sandbox::run(const QString &program, const QStringList &arguments, const QByteArray &input) const
{
    const std::unique_ptr<QProcess> process = start(program, arguments);
    process->write(input);
    process->closeWriteChannel();
    return finish(*process);
}

QString Sandbox::cliProgram()
{
    return QCoreApplication::applicationDirPath() + "/podhatch-cli"_L1;
}

std::unique_ptr<Workspace> Sandbox::workspace(Workspace::Options options) const
{
    options.settingsFolder = path(u".config/podhatch"_s);
    if (testsAgent && !options.usesAgent)
        options.usesAgent = true;
    auto workspace = std::make_unique<Workspace>(options);
    workspace->kubeConfigs().setWatching(true);
    workspace->start(environment);
    if (!QTest::qWaitFor([&workspace] { return workspace->kubeConfigs().isLoaded(); }, patience))
        qFatal("The kubeconfig did not load");
    return workspace;
}

ContextId idOf(Workspace &workspace, const QString &context)
{
    const Result<Context> found = workspace.kubeConfigs().config().select(context);
    if (!found)
        qFatal("%s", qPrintable(found.error().text()));
    return found->id;
}

ClusterPtr clusterOf(Workspace &workspace, const QString &context)
{
    return workspace.cluster(idOf(workspace, context));
}

} // namespace Podhatch

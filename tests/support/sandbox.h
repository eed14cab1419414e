#pragma once

#include "core/workspace/workspace.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace Podhatch {

// How many milliseconds to wait for what should happen, on a busy machine. Less makes a failure show sooner.
inline const int patience = qEnvironmentVariable("PODHATCH_TEST_PATIENCE", QStringLiteral("30000")).toInt();

// With PODHATCH_TEST_AGENT=on, every sandbox allows the agent, so that the tests of copies can run both ways.
inline const bool testsAgent = qgetenv("PODHATCH_TEST_AGENT") == "on";

template<typename T>
Result<T> await(Job<T> *job)
{
    const QPointer<QObject> pending = job;
    std::optional<Result<T>> outcome;
    job->then([&outcome](const Result<T> &result) { outcome = result; });
    const bool finished = QTest::qWaitFor([&outcome] { return outcome.has_value(); }, 2 * patience);
    delete pending;
    return finished ? *outcome : Error(Error::Kind::Cancelled, QStringLiteral("The test gave up waiting."));
}

struct Outcome
{
    int status = -1;
    QByteArray out;
    QString err;
};

QByteArray contentOf(const QString &path);
QByteArray randomBytes(qsizetype size, quint32 seed = 1);
QByteArray md5sumOf(const QByteArray &bytes); // As md5sum prints it for its input.
QProcessEnvironment environmentOf(const QStringList &assignments);
Outcome finish(QProcess &process); // Keeps the event loop running meanwhile.

// A throwaway home folder, settings and environment.
class Sandbox
{
public:
    Sandbox();
    ~Sandbox();
    Q_DISABLE_COPY_MOVE(Sandbox)

    QString path(const QString &name = {}) const { return m_folder.filePath(name); }
    QString write(const QString &name, const QByteArray &content) const;
    QString script(const QString &name, const QByteArray &body) const;
    void set(const QString &name, const QString &value) { environment.insert(name, value); }

    std::unique_ptr<QProcess> start(const QString &program, const QStringList &arguments) const;
    Outcome run(const QString &program, const QStringList &arguments, const QByteArray &input = {}) const;
    Outcome cli(const QStringList &arguments, const QByteArray &input = {}) const
    {
        return run(cliProgram(), arguments, input);
    }
    static QString cliProgram();
    QByteArray shell(const QByteArray &script) const { return run(QStringLiteral("sh"), {}, script).out; }
    // Every name, type, mode, time, link target and checksum under a folder.
    QByteArray describe(const QByteArray &folder) const;

    // Loaded, over this sandbox's settings and environment.
    std::unique_ptr<Workspace> workspace(Workspace::Options options = {}) const;

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    QTemporaryDir m_folder;
};

ContextId idOf(Workspace &workspace, const QString &context = {});
ClusterPtr clusterOf(Workspace &workspace, const QString &context = {});

} // namespace Podhatch

#pragma once

#include "app/syntax/arguments.h"
#include "core/cluster/objectref.h"
#include "core/files/filesystem.h"
#include "core/kinds/pod.h"
#include "core/threads/threads.h"
#include "core/workspace/workspace.h"

#include <QTimer>

namespace Podhatch {

// One run of podhatch-cli. A command is a plain function that waits for its jobs in turn.
class Invocation
{
public:
    struct Place
    {
        FileSystemPtr system;
        QByteArray path;
    };

    enum class Use { Reading, Writing };

    explicit Invocation(Arguments arguments);

    const Arguments &arguments() const { return m_arguments; }
    QByteArrayList operands() const { return m_arguments.words.mid(1); }
    Workspace &workspace() { return m_workspace; }

    template<typename T>
    Result<T> await(Job<T> *job) const
    {
        return m_waiter.await(job);
    }
    // The same for a request, which --request-timeout limits.
    template<typename T>
    Result<T> ask(Job<T> *job) const
    {
        if (m_requestTimeout.count() > 0)
            QTimer::singleShot(m_requestTimeout, job, [this, job] { job->finish(timeoutError()); });
        return await(job);
    }
    void waitUntil(const std::function<bool()> &condition) const { m_waiter.waitUntil(condition); }

    // Ctrl-C calls the handler of every context that still exists. A second one ends the program.
    void onInterrupt(QObject *context, std::function<void()> handler);

    const KubeConfig &kubeConfig();
    Result<Context> context();
    // Connects to the chosen context. The functions below it need that to have succeeded.
    Result<ClusterPtr> connect();
    // The same for a command that hands the terminal on. It logs in to the route's bastions first, and asks nothing
    // later.
    Result<ClusterPtr> connectAndLogIn();
    Result<Done> logInToBastions(); // Its second half, after connect().
    void allowQuestions();          // Of a bastion.
    const QString &namespaceName() const { return m_namespace; }
    ContainerRef containerNamed(const QByteArray &pod) const; // [NAMESPACE/]POD or pod/POD, with -c.

    void printWarnings() { m_printsWarnings = true; } // Those of the server, each once.
    void holdWarnings() { m_printsWarnings = false; }
    bool wasWarned() const { return !m_warnings.isEmpty(); }

    // These are in places.cpp. An operand is a local path, or names a pod, a claim or a node before a colon.
    static bool isRemote(const QByteArray &operand);
    // With --debug-image, it adds a debug container if one is needed. A helper pod starts when the files are first
    // used, and stays until the run ends.
    Result<Place> place(const QByteArray &operand, Use use = Use::Reading);
    bool wasAnnounced(const QString &text) const { return m_announced.contains(text); } // Of a helper pod.

    // Fails unless -o is absent or one of the command's formats.
    Result<QString> outputFormat() const;

private:
    Result<FileSystemPtr> leasedFiles(const ObjectRef &object, Use use);
    void askForProxyPasswords();
    void warn(const QString &text);
    Error timeoutError() const;

    Arguments m_arguments;
    Workspace m_workspace;
    Worker m_waiter;
    std::unique_ptr<QObject> m_questions;
    ClusterPtr m_cluster;
    QString m_namespace;
    std::chrono::milliseconds m_requestTimeout{0};
    bool m_printsWarnings = false;
    QSet<QString> m_warnings;
    QSet<QString> m_announced;
    QList<std::pair<FileSystemPtr, FileSystem::Hold>> m_held;
    QList<std::pair<QPointer<QObject>, std::function<void()>>> m_interruptHandlers;
};

// Points a missing tool at --debug-image.
Error withDebugAdvice(Error error);

} // namespace Podhatch

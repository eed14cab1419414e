#pragma once

#include "core/cluster/objectref.h"
#include "core/resources/resourcemodel.h"
#include "core/transfer/transfer.h"
#include "tests/support/sandbox.h"

// The running lab; see docs/testing.md for what is in it.
namespace Podhatch::Lab {

constexpr auto oddPassword = "p@ss:w/rd#ü %";

QString path(const QString &name);
Outcome kubectl(const QStringList &arguments);
void control(const QByteArray &order); // See obey_tests in tests/lab/lab.
// Its output, through kubectl. That may lose the end of a large one, or hang, so compare large files by md5sumOf().
QByteArray inPod(const QString &pod, const QString &script);
QString freshFolderIn(const QString &pod);

// Writes a kubeconfig with one context, "test", and makes it the sandbox's. LAB/ stands for the lab's
// folder, and API for the API server's URL and CA.
QString useKubeConfig(Sandbox &sandbox, const QString &cluster, const QString &user);

// Creates a pod that never starts, and deletes it when it goes.
class PendingPod
{
public:
    PendingPod();
    ~PendingPod();
    Q_DISABLE_COPY_MOVE(PendingPod)

    const QString name;
};

// A running pod for a test that changes or replaces it. The fields are YAML, for its container and its spec.
class OwnPod
{
public:
    explicit OwnPod(QString image, QString containerFields = {}, QString specFields = {});
    ~OwnPod();
    Q_DISABLE_COPY_MOVE(OwnPod)

    void replace() const; // With a new one of the same name.

    const QString name;

private:
    QString m_manifest;
};

// The workloads of tests/lab/shop.yaml in a namespace of their own, with the storefront ready.
class Shop
{
public:
    Shop();
    ~Shop();
    Q_DISABLE_COPY_MOVE(Shop)

    QString kubectl(const QString &arguments) const; // Its output. The arguments are split at spaces.
    ObjectRef object(const ClusterPtr &cluster, const QString &kindAndName) const;

    const QString name;
};

// Squid's access log from this object's creation on. Squid writes a line when a connection ends.
class SquidLog
{
public:
    SquidLog();
    QStringList lines(const QString &containing = {}) const;

private:
    qsizetype m_start;
};

// tests/lab/badlink.py in front of Squid.
class BadLink
{
public:
    explicit BadLink(const QStringList &faults, int port = 0);
    ~BadLink();
    Q_DISABLE_COPY_MOVE(BadLink)

    QString proxyUrl() const;
    qint64 bytesCarried(); // Both ways together, so far.
    void silence() const;  // Its open connections, for good.
    int port() const { return m_port; }

private:
    QProcess m_process;
    int m_port = 0;
};

// Saves a profile from a URL that may hold a login, and assigns it to the context.
QString assignProxy(Workspace &workspace, const QString &context, const QString &url,
                    const std::function<void(ProxyProfile &)> &adjust = {});

Result<Table> listPods(const ClusterPtr &cluster);
Result<Outcome> exec(const ClusterPtr &cluster, const QString &pod, const QByteArrayList &command);
FileSystemPtr filesOf(const ClusterPtr &cluster, const QString &pod);
CopyResult copy(const CopyRequest &request, const std::function<CopyAnswer(const CopyQuestion &)> &answer = {});
constexpr QStringView listingFileHelpers =
    uR"(cat /proc/[0-9]*/cmdline | tr '\0' '\n' | grep -xE -e '-s|dd|tee|gzip|cksum|md5sum|serve')";
QByteArray fileHelpersIn(const QString &pod); // The names of the processes that a copy runs there.
// Sends `request` to a local port, and returns all that comes until the other side closes.
QByteArray talkTo(quint16 port, const QByteArray &request = "GET / HTTP/1.0\r\n\r\n");
bool hasRow(const ResourceModel &model, const QString &name);

} // namespace Podhatch::Lab

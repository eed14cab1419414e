#include "tests/support/lab.h"

#include "core/base/text.h"
#include "core/cluster/discovery.h"
#include "core/containerfiles/containerfilesystem.h"
#include "core/exec/execstream.h"

#include <QRegularExpression>
#include <QTcpSocket>

#include <csignal>

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

QString path(const QString &name)
{
    const QString folder = qEnvironmentVariable("PODHATCH_LAB");
    if (folder.isEmpty())
        qFatal("This test needs the lab: use scripts/test, or tests/lab/lab run.");
    return folder + u'/' + name;
}

Outcome kubectl(const QStringList &arguments)
{
    return Sandbox().run(path(u"bin/kubectl"_s), QStringList{u"--kubeconfig"_s, path(u"kubeconfig"_s)} + arguments);
}

void control(const QByteArray &order)
{
    if (QFile pipe(path(u"control"_s));
        !pipe.open(QIODevice::WriteOnly | QIODevice::ExistingOnly) || pipe.write(order + '\n') < 0)
        qFatal("The lab takes no orders");
}

QByteArray inPod(const QString &pod, const QString &script)
{
    return kubectl({u"exec"_s, pod, u"--"_s, u"sh"_s, u"-c"_s, script}).out;
}

QString freshFolderIn(const QString &pod)
{
    return QString::fromUtf8(inPod(pod, u"mktemp -d -p "_s + (pod == "locked"_L1 ? "/data"_L1 : "/tmp"_L1)).trimmed());
}

QString useKubeConfig(Sandbox &sandbox, const QString &cluster, const QString &user)
{
    QString text = u"current-context: test\ncontexts:\n- {name: test, context: {cluster: c, user: u}}\n"
                   u"clusters:\n- {name: c, cluster: {%1}}\nusers:\n- {name: u, user: {%2}}\n"_s.arg(cluster, user);
    text.replace(QRegularExpression(uR"((?<=cluster: \{)API)"_s),
                 u"server: 'https://10.88.0.1:6443', certificate-authority: LAB/ca.crt"_s);
    if (text.contains(" LAB/"_L1))
        text.replace(" LAB/"_L1, u' ' + path({}));
    const QString file = sandbox.write(u"kubeconfig"_s, text.toUtf8());
    sandbox.set(u"KUBECONFIG"_s, file);
    return file;
}

PendingPod::PendingPod()
    : name("pending-"_L1 + QLatin1String(randomToken(4)))
{
    kubectl({u"run"_s, name, u"--image=none"_s, uR"(--overrides={"spec": {"schedulerName": "none"}})"_s});
}

PendingPod::~PendingPod()
{
    kubectl({u"delete"_s, u"pod"_s, name, u"--wait=false"_s});
}

OwnPod::OwnPod(QString image, QString containerFields, QString specFields)
    : name("own-"_L1 + QLatin1String(randomToken(4)))
    , m_manifest(
          u"{apiVersion: v1, kind: Pod, metadata: {name: %1}, spec: {nodeName: lab, terminationGracePeriodSeconds: 0, "
          u"containers: [{name: main, image: 'lab.test/%2:latest', imagePullPolicy: Never, %3}], %4}}"_s.arg(
              name, image, containerFields, specFields))
{
    replace();
}

OwnPod::~OwnPod()
{
    kubectl({u"delete"_s, u"pod"_s, name});
}

void OwnPod::replace() const
{
    const Sandbox sandbox;
    kubectl({u"replace"_s, u"--force"_s, u"-f"_s, sandbox.write(u"pod.yaml"_s, "---\n" + m_manifest.toUtf8())});
    if (const Outcome ready = kubectl({u"wait"_s, u"pod"_s, name, u"--for=condition=Ready"_s}); ready.status != 0)
        qFatal("%s", qPrintable(ready.err));
}

Shop::Shop()
    : name("shop-"_L1 + QLatin1String(randomToken(3)))
{
    const Sandbox sandbox;
    const QByteArray manifest = contentOf(QStringLiteral(PODHATCH_SOURCE "/tests/lab/shop.yaml"));
    Lab::kubectl(
        {u"create"_s, u"-f"_s,
         sandbox.write(u"shop.yaml"_s, QByteArray(manifest).replace(": shop}", ": " + name.toLatin1() + '}'))});
    kubectl(u"rollout status deployment/storefront"_s);
}

Shop::~Shop()
{
    kubectl(u"delete deployments,statefulsets,replicasets,pods --all"_s);
}

QString Shop::kubectl(const QString &arguments) const
{
    return QString::fromUtf8(Lab::kubectl(QStringList{u"-n"_s, name} + arguments.split(u' ')).out);
}

ObjectRef Shop::object(const ClusterPtr &cluster, const QString &kindAndName) const
{
    return {cluster, *await(discoverKinds(cluster, nullptr))->named(kindAndName.section(u'/', 0, 0)), name,
            kindAndName.section(u'/', 1)};
}

SquidLog::SquidLog()
    : m_start(contentOf(path(u"squid/access.log"_s)).size())
{
}

QStringList SquidLog::lines(const QString &containing) const
{
    return QString::fromUtf8(contentOf(path(u"squid/access.log"_s)).sliced(m_start))
        .split(u'\n', Qt::SkipEmptyParts)
        .filter(containing);
}

BadLink::BadLink(const QStringList &faults, int port)
{
    m_process.start(u"python3"_s, QStringList{QStringLiteral(PODHATCH_SOURCE "/tests/lab/badlink.py"),
                                              QString::number(port), u"3128"_s}
                                      + faults);
    if (!QTest::qWaitFor([this] { return m_process.canReadLine(); }, patience))
        qFatal("badlink did not start");
    m_port = m_process.readLine().trimmed().split(' ').last().toInt();
}

BadLink::~BadLink()
{
    m_process.kill();
    m_process.waitForFinished();
}

qint64 BadLink::bytesCarried()
{
    ::kill(pid_t(m_process.processId()), SIGUSR1);
    if (!QTest::qWaitFor([this] { return m_process.canReadLine(); }, patience))
        qFatal("badlink did not answer");
    return m_process.readLine().trimmed().toLongLong();
}

void BadLink::silence() const
{
    ::kill(pid_t(m_process.processId()), SIGUSR2);
}

QString BadLink::proxyUrl() const
{
    return u"http://demo:demo@127.0.0.1:%1"_s.arg(m_port);
}

QString assignProxy(Workspace &workspace, const QString &context, const QString &url,
                    const std::function<void(ProxyProfile &)> &adjust)
{
    ProxyProfile profile =
        *ProxyProfile::fromUrl(ProxyProfiles::unusedName(u"Office"_s, workspace.profiles().all()), url);
    if (adjust)
        adjust(profile);
    const QString id = *workspace.profiles().save(profile);
    if (profile.server.password)
        workspace.profiles().setPassword(id, *profile.server.password);
    workspace.chooseProfile(idOf(workspace, context), id);
    return id;
}

Result<Table> listPods(const ClusterPtr &cluster)
{
    return await(listTable(cluster, ResourceQuery::pods(u"default"_s), nullptr));
}

Result<Outcome> exec(const ClusterPtr &cluster, const QString &pod, const QByteArrayList &command)
{
    Outcome outcome;
    auto *job = new Job<Outcome>(nullptr);
    auto *stream = new ExecStream(cluster, {{u"default"_s, pod, {}}, command}, job);
    QObject::connect(stream, &ExecStream::output, job, [&outcome](const QByteArray &bytes) { outcome.out += bytes; });
    QObject::connect(stream, &ExecStream::exited, job, [&outcome, job](int status) {
        job->finish(Outcome{status, outcome.out, {}});
    });
    QObject::connect(stream, &ExecStream::failed, job, [job](const Error &error) { job->finish(error); });
    return await(job);
}

FileSystemPtr filesOf(const ClusterPtr &cluster, const QString &pod)
{
    return std::make_shared<ContainerFileSystem>(cluster, ContainerRef{u"default"_s, pod, {}});
}

CopyResult copy(const CopyRequest &request, const std::function<CopyAnswer(const CopyQuestion &)> &answer)
{
    Transfer transfer(request);
    QObject::connect(&transfer, &Transfer::stateChanged, &transfer, [&] {
        if (transfer.state() == Transfer::State::Asking)
            transfer.answer(answer(transfer.question()));
    });
    transfer.start();
    if (!QTest::qWaitFor([&transfer] { return transfer.state() == Transfer::State::Ended; }, 4 * patience))
        return {Error(Error::Kind::Cancelled, u"The test gave up waiting."_s)};
    return transfer.result();
}

QByteArray fileHelpersIn(const QString &pod)
{
    return inPod(pod, listingFileHelpers.toString());
}

QByteArray talkTo(quint16 port, const QByteArray &request)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port);
    socket.write(request);
    return QTest::qWaitFor([&socket] { return socket.state() == QAbstractSocket::UnconnectedState; }, patience)
             ? socket.readAll()
             : QByteArray();
}

bool hasRow(const ResourceModel &model, const QString &name)
{
    for (int row = 0; row < model.rowCount(); ++row) {
        if (model.row(row).name == name)
            return true;
    }
    return false;
}

} // namespace Podhatch::Lab

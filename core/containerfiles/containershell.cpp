#include "core/containerfiles/containershell.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

namespace Podhatch {

// A command line holds at least 128 KiB.
static constexpr qsizetype pathsPerRequest = 400;
static constexpr qsizetype bytesPerRequest = qsizetype(100) << 10;

ContainerShell::ContainerShell(const ClusterPtr &cluster, const ContainerRef &container, const QByteArray &mount,
                               QString title, const Worker &worker, const FileSystem::OnSilence &onSilence)
    : FileHelper(cluster, container, mount, worker, onSilence)
    , m_title(std::move(title))
    , m_servesVolume(mount.startsWith('/'))
{
}

Result<Done> ContainerShell::greet()
{
    const Result<Answer> greeting = answer();
    if (!greeting)
        return greeting.error();
    const QByteArrayList lines = greeting->output.left(1 << 20).split('\n');
    const QByteArrayList users = lines.value(2).split(':');
    m_tools = lines.value(0).split(' ');
    m_root = lines.value(1);
    m_home = lines.mid(3, lines.size() - 4).join('\n');
    // Backwards, so that the first name of a number wins.
    for (qsizetype i = users.size() / 2 * 2; i > 0; i -= 2)
        m_users.insert(users[i - 2].toUInt(), printable(QString::fromUtf8(users[i - 1].left(64))));
    if (m_servesVolume && greeting->failed)
        return Error(Error::Kind::File, Tr::tr("Cannot open %1: Permission denied.").arg(m_title));
    if (servesAnother() && greeting->failed) {
        return Error(Error::Kind::MissingTool, Tr::tr("The debug container may not read the files of %1.").arg(m_title),
                     Tr::tr("It must run as the same user and group, or have the capability SYS_PTRACE."));
    }
    if (!m_home.startsWith('/'))
        m_home = "/";
    return need({"cat"});
}

Result<Done> ContainerShell::need(std::initializer_list<const char *> tools) const
{
    for (const char *tool : tools) {
        if (!has(tool))
            return Error(
                Error::Kind::MissingTool,
                Tr::tr("The container %1 has no program \"%2\", which this needs.").arg(m_title, QLatin1String(tool)));
    }
    return Done();
}

QList<Checksum::Kind> ContainerShell::checksumKinds() const
{
    using Kind = Checksum::Kind;
    if (!has("tee") || !(has("dd") || (has("head") && has("tail"))))
        return {};
    QList<Kind> kinds =
        has("fast-cksum") ? QList{Kind::Crc, Kind::Md5, Kind::Sha256} : QList{Kind::Md5, Kind::Crc, Kind::Sha256};
    kinds.removeIf(
        [this](Kind kind) { return !m_tools.contains(Checksum::tool(kind)) || !Checksum::isAvailable(kind); });
    return kinds;
}

QString ContainerShell::userName(quint32 user)
{
    QString &name = m_users[user];
    if (name.isEmpty())
        name = QString::number(user);
    return name;
}

QByteArray ContainerShell::operand(const QByteArray &path) const
{
    QByteArray whole = path.startsWith('/') ? path : "./" + path;
    if (servesAnother()) {
        const bool namesContent = whole.endsWith('/') || whole.endsWith("/.");
        whole = m_root + FilePath::cleaned(path.startsWith('/') ? path : m_home + '/' + path);
        whole += namesContent ? "/" : "";
    }
    while (whole.contains("//"))
        whole.replace("//", "/");
    return whole.endsWith('/') ? whole + '.' : whole;
}

QByteArrayList ContainerShell::operands(QByteArrayList paths) const
{
    for (QByteArray &path : paths)
        path = operand(path);
    return paths;
}

QString ContainerShell::where(const QByteArray &path) const
{
    return m_title + u':' + FilePath::display(path);
}

QString ContainerShell::cannotRead(const QByteArray &path) const
{
    return Tr::tr("Cannot read %1").arg(where(path));
}

QString ContainerShell::cannotWrite(const QByteArray &path) const
{
    return Tr::tr("Cannot write %1").arg(where(path));
}

Error ContainerShell::damaged(const QByteArray &path) const
{
    return {Error::Kind::Damaged,
            Tr::tr("The check of %1 failed: the bytes that arrived differ from those sent.").arg(where(path))};
}

Result<FileHelper::Answer> ContainerShell::run(const Request &request, const QString &what,
                                               const FileSession::Sink &sink)
{
    Result<Answer> answered = call(request, sink);
    if (answered && answered->failed)
        return answered->error(what);
    return answered;
}

QList<QByteArrayList> ContainerShell::inPortions(const QByteArrayList &paths)
{
    QList<QByteArrayList> portions;
    qsizetype bytes = 0;
    for (const QByteArray &path : paths) {
        if (portions.isEmpty() || portions.last().size() == pathsPerRequest
            || (bytes += path.size()) > bytesPerRequest) {
            portions.emplaceBack();
            bytes = path.size();
        }
        portions.last().append(path);
    }
    return portions;
}

Result<QList<FileHelper::Answer>> ContainerShell::callBatches(QList<Batch> &batches)
{
    QList<Request> requests;
    for (const Batch &batch : std::exchange(batches, {})) {
        for (const QByteArrayList &paths : inPortions(batch.paths)) {
            batches.append(Batch{batch.request, paths});
            requests.append({batch.request.operation, batch.request.arguments + operands(paths)});
        }
    }
    return callAll(requests);
}

} // namespace Podhatch

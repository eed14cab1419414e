#include "core/agentfiles/agentsession.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/platform/disk.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

static constexpr Agent::Number linuxNotAFolder = 20;
static constexpr Agent::Number highestLinuxError = 4095;

AgentSession::AgentSession(const AgentSite &site, const Worker &worker, FileSystem::Check check,
                           const FileSystem::OnSilence &onSilence)
    : m_cluster(site.cluster)
    , m_title(site.title)
    , m_hasRoot(!site.root.isEmpty())
    , m_check(check == FileSystem::Check::Checksum ? Checksum::Kind::Xxh3 : Checksum::Kind::None)
    , m_line(site, worker, onSilence)
{
}

Result<Done> AgentSession::start()
{
    const Result<Answer> greeting = m_line.start();
    if (!greeting)
        return greeting.error();
    const qsizetype end = greeting->data.indexOf('\0');
    if (end < 0)
        return senselessAnswer();
    m_home = greeting->data.startsWith('/') ? greeting->data.first(end) : "/"_ba;
    for (const QByteArray &line : greeting->data.sliced(end + 1).split('\n')) {
        const QByteArrayList fields = line.split(':');
        bool isNumber = false;
        const quint32 user = fields.value(2).toUInt(&isNumber);
        if (isNumber && fields.size() > 3 && !m_users.contains(user))
            m_users.insert(user, printable(QString::fromUtf8(fields.first().left(64))));
    }
    return Done();
}

// The others are for a copy whose other end has only a shell.
QList<Checksum::Kind> AgentSession::checksumKinds() const
{
    if (m_check == Checksum::Kind::None)
        return {};
    return {Checksum::Kind::Xxh3, Checksum::Kind::Crc, Checksum::Kind::Md5};
}

// What no system call could take, and might not fit a frame, goes as a path that is just too long.
QByteArray AgentSession::operand(const QByteArray &path)
{
    constexpr qsizetype longest = AgentFiles::longestPath;
    return path.size() > longest || path.contains('\0') ? QByteArray(longest + 1, '/') : path;
}

QString AgentSession::where(const QByteArray &path) const
{
    return m_title + u':' + FilePath::display(path);
}

Error AgentSession::errorOf(Agent::Number code, Deed deed, const QByteArray &path) const
{
    if (code == Answer::damaged)
        return {Error::Kind::Damaged,
                Tr::tr("The check of %1 failed: the bytes that arrived differ from those sent.").arg(where(path))};
    if (code == Answer::changed && deed == Deed::Read)
        return {Error::Kind::Changed, Tr::tr("%1 differs at a second look: it is being rewritten.").arg(where(path))};
    if (code == Answer::changed && deed == Deed::Write)
        return {Error::Kind::Changed, Tr::tr("The file that %1 is being made from has changed.").arg(where(path))};

    const std::array formats{
        Tr::tr("Cannot read %1: %2."),   Tr::tr("Cannot write %1: %2."),           Tr::tr("Cannot write in %1: %2."),
        Tr::tr("Cannot create %1: %2."), Tr::tr("Cannot create the link %1: %2."), Tr::tr("Cannot change %1: %2."),
        Tr::tr("Cannot rename %1: %2."), Tr::tr("Cannot delete %1: %2.")};
    const Disk::Fault fault(int(std::min(code, highestLinuxError)));
    return {fault.kind(), formats.at(size_t(deed)).arg(where(path), fault.text())};
}

Result<AgentSession::Answer> AgentSession::answer(Deed deed, const QByteArray &path, const AgentLine::OnFrame &onFrame)
{
    Result<Answer> answered = m_line.answer(onFrame);
    if (answered && answered->error != 0)
        return errorOf(answered->error, deed, path);
    return answered;
}

Result<Done> AgentSession::confirm(Deed deed, const QByteArray &path)
{
    const Result<Answer> answered = answer(deed, path);
    return answered ? Result(Done()) : answered.error();
}

Result<PathErrors> AgentSession::confirmEach(Deed deed, const QByteArrayList &paths)
{
    PathErrors errors;
    for (const QByteArray &path : paths) {
        const Result<Answer> answered = m_line.answer();
        if (!answered)
            return answered.error();
        if (answered->error != 0)
            errors.append({path, errorOf(answered->error, deed, path)});
    }
    return errors;
}

QString AgentSession::userName(quint32 user)
{
    QString &known = m_users[user];
    if (known.isEmpty())
        known = QString::number(user);
    return known;
}

Result<QByteArray> AgentSession::realPath(const QByteArray &path)
{
    ask(AgentFiles::Resolve(), path.startsWith('/') ? path : FilePath::join(m_home, path));
    const Result<Answer> answered = answer(Deed::Read, path);
    if (!answered)
        return answered.error();
    return answered->data == FilePath::cleaned(answered->data) ? Result(answered->data) : senselessAnswer();
}

Result<QByteArray> AgentSession::locate(const QByteArray &path)
{
    return m_hasRoot ? realPath(path) : path;
}

Result<QList<Result<FileEntry>>> AgentSession::statAll(const QByteArrayList &paths, Links links)
{
    for (const QByteArray &path : paths)
        ask(AgentFiles::Describe{links == Links::Follow}, path);
    QList<Result<FileEntry>> entries;
    for (const QByteArray &path : paths) {
        std::optional<AgentFiles::Entry> found;
        const Result<Answer> answered = m_line.answer([&found](const Agent::Frame &frame) {
            const bool isFirst = !std::exchange(found, frame.as<AgentFiles::Entry>());
            return isFirst && found ? Result(Done()) : senselessAnswer();
        });
        if (!answered)
            return answered.error();
        if (answered->error != 0) {
            entries.append(errorOf(answered->error, Deed::Read, path));
            continue;
        }
        if (!found)
            return m_line.abandon(senselessAnswer());
        FileEntry entry = fileEntryOf(*found, FilePath::name(path));
        entry.owner = userName(entry.user);
        entries.append(entry);
    }
    return entries;
}

Result<QList<Result<FolderContent>>> AgentSession::list(const QByteArrayList &folders)
{
    for (const QByteArray &folder : folders)
        ask(AgentFiles::List(), folder);
    ListingReader reader;
    QList<Result<FolderContent>> contents;
    for (const QByteArray &folder : folders) {
        const Result<Answer> answered =
            m_line.answer([&reader](const Agent::Frame &frame) { return reader.take(frame); });
        if (!answered)
            return answered.error();
        ListingReader::Folder listed = reader.finishFolder();
        if (answered->error != 0) {
            const Error error = errorOf(answered->error, Deed::Read, folder);
            const bool isMissing = error.kind == Error::Kind::NotFound || answered->error == linuxNotAFolder;
            contents.append(
                isMissing ? Error(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(where(folder))) : error);
            continue;
        }
        FolderContent content{std::move(listed.entries)};
        for (FileEntry &entry : content.entries)
            entry.owner = userName(entry.user);
        for (const auto &[name, code] : std::as_const(listed.unexamined))
            content.unexamined.append({name, errorOf(code, Deed::Read, FilePath::join(folder, name))});
        contents.append(content);
    }
    return contents;
}

Result<qint64> AgentSession::freeSpace(const QByteArray &folder)
{
    ask(AgentFiles::FreeSpace(), folder);
    const Result<Answer> answered = answer(Deed::Read, folder);
    return answered ? Result(qint64(std::min(answered->value, AgentFiles::wholeFile))) : answered.error();
}

Result<Done> AgentSession::checkWritable(const QByteArray &file)
{
    ask(AgentFiles::CheckWritable(), file);
    return confirm(Deed::Write, file);
}

} // namespace Podhatch

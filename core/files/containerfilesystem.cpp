#include "core/files/containerfilesystem.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filehelper.h"
#include "core/files/filepath.h"
#include "core/files/listingparser.h"
#include "core/files/tarbatch.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype pathsPerRequest = 400;

struct Checksum
{
    const char *tool;
    const char *name;
    QCryptographicHash::Algorithm algorithm;
};

// Fastest first. They guard against accidents on the way; TLS guards against intent.
constexpr std::array<Checksum, 2> checksums{
    {{"md5sum", "MD5", QCryptographicHash::Md5}, {"sha256sum", "SHA-256", QCryptographicHash::Sha256}}};

// Our half of a check. Without a checksum, it does nothing and agrees with anything.
class Digest
{
public:
    explicit Digest(const Checksum *checksum)
    {
        if (checksum)
            m_hash.emplace(checksum->algorithm);
    }

    void add(QByteArrayView bytes)
    {
        if (m_hash)
            m_hash->addData(bytes);
    }

    bool matches(const QByteArray &hex) const { return !m_hash || m_hash->result().toHex() == hex; }

private:
    std::optional<QCryptographicHash> m_hash;
};

// No tool may take a path for an option.
QByteArray operand(const QByteArray &path)
{
    return path.startsWith('/') ? path : "./" + path;
}

class ContainerSession : public FileSession
{
public:
    ContainerSession(const ClusterPtr &cluster, const ContainerRef &container, const Worker &worker)
        : m_helper(cluster, container, worker)
        , m_title(container.text())
    {
    }

    Result<Done> start(FileSystem::Check check)
    {
        const Result<FileHelper::Answer> greeting = m_helper.answer();
        if (!greeting)
            return greeting.error();
        const qsizetype lineEnd = greeting->output.indexOf('\n');
        m_tools = greeting->output.left(lineEnd).split(' ');
        m_home = greeting->output.mid(lineEnd + 1);
        if (const Result<Done> present = need({"stat"});
            !present || check == FileSystem::Check::SizeOnly || !m_tools.contains("tee"))
            return present;
        for (const Checksum &checksum : checksums) {
            if (m_tools.contains(checksum.tool)) {
                m_checksum = &checksum;
                return run("checksum", {checksum.tool}, {});
            }
        }
        return Done();
    }

    QByteArray home() const override { return m_home; }
    QString checkName() const override { return m_checksum ? QString::fromLatin1(m_checksum->name) : QString(); }

    Result<FileEntry> stat(const QByteArray &path, Links links) override
    {
        const auto answer =
            checked(m_helper.call(links == Links::Follow ? "stat" : "lstat", {operand(path)}), cannotRead(path));
        return answer ? parseStat(answer->output, FilePath::name(path)) : answer.error();
    }

    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) override
    {
        QList<Result<FolderContent>> contents;
        for (qsizetype at = 0; at < folders.size(); at += pathsPerRequest) {
            const QByteArrayList some = folders.mid(at, pathsPerRequest);
            const Result<FileHelper::Answer> answer = m_helper.call("list", operands(some));
            const auto parsed = answer ? parseListings(answer->output, some) : answer.error();
            if (!parsed)
                return parsed.error();
            contents += *parsed;
        }
        return contents;
    }

    Result<QByteArray> readLink(const QByteArray &path) override
    {
        const auto answer = checked(m_helper.call("readlink", {operand(path)}), cannotRead(path));
        if (!answer)
            return answer.error();
        return answer->output.left(answer->output.size() - 1);
    }

    Result<qint64> read(const QByteArray &path, qint64 limit, const Sink &sink) override
    {
        if (const Result<Done> present = need({"head"}); !present)
            return present.error();
        Digest digest(m_checksum);
        qint64 total = 0;
        const auto take = [&](QByteArrayView bytes) -> Result<Done> {
            if ((total += bytes.size()) > limit)
                return damaged(path);
            digest.add(bytes);
            return sink(bytes);
        };
        const auto answer =
            checked(m_helper.call("read", {operand(path), QByteArray::number(limit)}, take), cannotRead(path));
        if (!answer)
            return answer.error();
        if (!digest.matches(answer->checksum))
            return damaged(path);
        return total;
    }

    Result<QHash<QByteArray, QByteArray>> readMany(const QByteArray &root, const QList<FileEntry> &files) override
    {
        // tar believes the size that a file claims, which is wrong for the kernel's own.
        const QByteArray top = FilePath::cleaned(root).split('/').value(1);
        if (files.size() < 2 || !m_tools.contains("tar") || top == "proc" || top == "sys")
            return FileSession::readMany(root, files);
        QByteArrayList arguments{operand(root)};
        for (const FileEntry &file : files)
            arguments.append(operand(file.name));
        const Result<FileHelper::Answer> answer = m_helper.call("pack", arguments);
        if (!answer)
            return answer.error();
        // tar pads a file that shrinks or fails halfway, so after any complaint each is read by itself.
        if (answer->failed)
            return FileSession::readMany(root, files);
        Digest digest(m_checksum);
        digest.add(answer->output);
        if (!digest.matches(answer->checksum))
            return damaged(root);
        return unpackFiles(answer->output);
    }

    Result<Done> makeStaging(const QByteArray &path) override
    {
        if (Result<Done> present = need({"head", "mkdir", "mv", "rm", "chmod", "touch"}); !present)
            return present;
        m_helper.expectCleanup(true);
        return run("stage", {operand(path)}, Tr::tr("Cannot write in %1").arg(where(FilePath::parent(path))));
    }

    Result<Done> removeStaging() override
    {
        Result<Done> removed = run("unstage", {}, Tr::tr("Cannot remove the temporary folder in %1").arg(m_title));
        m_helper.expectCleanup(!removed);
        return removed;
    }

    Result<Done> makeFolders(const QByteArrayList &paths) override { return runOnPaths("mkdir", {}, paths, {}); }

    Result<Done> makeLink(const QByteArray &target, const QByteArray &path) override
    {
        return run("link", {target, operand(path)}, cannotWrite(path));
    }

    Result<std::unique_ptr<FileWriter>> create(const QByteArray &root, const FileEntry &entry) override
    {
        return std::unique_ptr<FileWriter>(new Upload(*this, "write", FilePath::join(root, entry.name), entry.size,
                                                      [this, root, entry]() -> Result<Done> {
                                                          const QByteArray path = FilePath::join(root, entry.name);
                                                          const Result<FileEntry> written = stat(path, Links::Keep);
                                                          if (!written || written->size != entry.size)
                                                              return written ? damaged(path) : written.error();
                                                          return setModesAndTimes(root, {entry});
                                                      }));
    }

    Result<Done> writeMany(const QByteArray &root, const QList<SmallFile> &files) override
    {
        if (files.size() < 2 || !m_tools.contains("tar"))
            return FileSession::writeMany(root, files);
        const Result<QByteArray> archive = packFiles(files);
        if (!archive)
            return archive.error();
        Upload upload(*this, "unpack", root, archive->size(), [] { return Done(); });
        const Result<Done> sent = upload.write(*archive);
        return sent ? upload.finish() : sent;
    }

    Result<Done> setModesAndTimes(const QByteArray &root, const QList<FileEntry> &entries) override
    {
        QMap<qint64, QByteArrayList> byTime;
        QList<std::pair<quint32, QByteArrayList>> byMode; // In order: a folder's mode may shut off what is inside.
        for (const FileEntry &entry : entries) {
            const QByteArray path = FilePath::join(root, entry.name);
            byTime[entry.modified].append(path);
            if (byMode.isEmpty() || byMode.last().first != entry.mode)
                byMode.emplaceBack(entry.mode, QByteArrayList());
            byMode.last().second.append(path);
        }
        // Some volumes take no modes or times, which is no reason to fail a copy.
        const auto isFatal = [](const Result<Done> &result) {
            return !result && result.error().kind != Error::Kind::File;
        };
        for (auto group = byTime.cbegin(); group != byTime.cend(); ++group) {
            const QByteArray stamp =
                QDateTime::fromSecsSinceEpoch(group.key()).toUTC().toString(u"yyyyMMddHHmm.ss").toLatin1();
            if (Result<Done> result = runOnPaths("touch", {stamp}, group.value(), {}); isFatal(result))
                return result;
        }
        for (const auto &[mode, paths] : std::as_const(byMode)) {
            if (Result<Done> result = runOnPaths("chmod", {QByteArray::number(mode, 8)}, paths, {}); isFatal(result))
                return result;
        }
        return Done();
    }

    Result<Done> move(const QByteArrayList &paths, const QByteArray &folder) override
    {
        return runOnPaths("move", {}, paths, {FilePath::join(operand(folder), ".")});
    }

private:
    // A request that exactly `size` bytes follow, so that it also works where input cannot be closed.
    class Upload : public FileWriter
    {
    public:
        Upload(ContainerSession &session, const QByteArray &operation, QByteArray path, qint64 size,
               std::function<Result<Done>()> afterwards)
            : m_session(session)
            , m_path(std::move(path))
            , m_digest(session.m_checksum)
            , m_afterwards(std::move(afterwards))
        {
            session.m_helper.request(operation, {operand(m_path), QByteArray::number(size)});
        }

        Result<Done> write(QByteArrayView bytes) override
        {
            m_digest.add(bytes);
            const Result<bool> wanted = m_session.m_helper.send(bytes);
            if (!wanted)
                return wanted.error();
            if (*wanted)
                return Done();
            const Result<Done> verdict = judge();
            return abandon(verdict ? m_session.damaged(m_path) : verdict.error());
        }

        Result<Done> finish() override
        {
            const Result<Done> verdict = judge();
            return verdict ? m_afterwards() : abandon(verdict.error());
        }

    private:
        Result<Done> judge()
        {
            const auto answer = m_session.checked(m_session.m_helper.answer(), m_session.cannotWrite(m_path));
            if (!answer)
                return answer.error();
            return m_digest.matches(answer->checksum) ? Result(Done()) : m_session.damaged(m_path);
        }

        Result<Done> abandon(const Error &error)
        {
            m_session.m_helper.abandon(error);
            return error;
        }

        ContainerSession &m_session;
        QByteArray m_path;
        Digest m_digest;
        std::function<Result<Done>()> m_afterwards;
    };

    static QByteArrayList operands(QByteArrayList paths)
    {
        std::transform(paths.begin(), paths.end(), paths.begin(), operand);
        return paths;
    }

    QString where(const QByteArray &path) const { return m_title + u':' + FilePath::display(path); }
    QString cannotRead(const QByteArray &path) const { return Tr::tr("Cannot read %1").arg(where(path)); }
    QString cannotWrite(const QByteArray &path) const { return Tr::tr("Cannot write %1").arg(where(path)); }

    Error damaged(const QByteArray &path) const
    {
        return {Error::Kind::ConnectionLost,
                Tr::tr("The check of %1 failed: the bytes that arrived differ from those sent.").arg(where(path))};
    }

    Result<Done> need(const QByteArrayList &tools) const
    {
        for (const QByteArray &tool : tools) {
            if (!m_tools.contains(tool))
                return Error(Error::Kind::MissingTool,
                             Tr::tr("The container %1 has no program \"%2\", which this needs.")
                                 .arg(m_title, QLatin1String(tool)));
        }
        return Done();
    }

    static Result<FileHelper::Answer> checked(Result<FileHelper::Answer> answer, const QString &what)
    {
        if (!answer || !answer->failed)
            return answer;
        // Tools write "tool: cannot do 'path': Reason", and the path is already in `what`. It may span
        // lines, but only a reason ends in a plain phrase.
        static const QRegularExpression reasonAtEnd(uR"(.*: ([A-Za-z][A-Za-z/\- ]+)\z)"_s);
        const qsizetype line = answer->complaints.indexOf(reasonAtEnd);
        const QString reason =
            line < 0 ? answer->complaints.value(0) : reasonAtEnd.match(answer->complaints.at(line)).captured(1);
        const bool isMissing = reason.startsWith("No such file"_L1, Qt::CaseInsensitive);
        return Error(isMissing ? Error::Kind::NotFound : Error::Kind::File,
                     sentence(reason.isEmpty() ? what : what + ": "_L1 + reason));
    }

    Result<Done> run(const QByteArray &operation, const QByteArrayList &arguments, const QString &what)
    {
        const auto answer = checked(m_helper.call(operation, arguments), what);
        return answer ? Result(Done()) : answer.error();
    }

    Result<Done> runOnPaths(const QByteArray &operation, const QByteArrayList &before, const QByteArrayList &paths,
                            const QByteArrayList &after)
    {
        for (qsizetype at = 0; at < paths.size(); at += pathsPerRequest) {
            const Result<FileHelper::Answer> answer =
                m_helper.call(operation, before + operands(paths.mid(at, pathsPerRequest)) + after);
            if (!answer)
                return answer.error();
            if (answer->failed)
                return Error(
                    Error::Kind::File,
                    sentence(
                        Tr::tr("Cannot write in %1: %2").arg(m_title, answer->complaints.mid(0, 3).join("; "_L1))));
        }
        return Done();
    }

    FileHelper m_helper;
    QString m_title;
    QByteArrayList m_tools;
    QByteArray m_home;
    const Checksum *m_checksum = nullptr;
};

} // namespace

Result<std::unique_ptr<FileSession>> ContainerFileSystem::open(const Worker &worker, Check check) const
{
    auto session = std::make_unique<ContainerSession>(m_cluster, m_container, worker);
    if (const Result<Done> started = session->start(check); !started)
        return started.error();
    return std::unique_ptr<FileSession>(std::move(session));
}

} // namespace Podhatch

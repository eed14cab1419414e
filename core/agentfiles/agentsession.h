#pragma once

#include "core/agentfiles/agentline.h"

namespace Podhatch {

// A container's files, through the agent. agentsession.cpp looks at them, agentcontent.cpp moves their content, and
// agentchanges.cpp does the rest.
class AgentSession : public FileSession
{
public:
    AgentSession(const AgentSite &site, const Worker &worker, FileSystem::Check check,
                 const FileSystem::OnSilence &onSilence);

    Result<Done> start();
    bool hasConnected() const { return m_line.hasConnected(); }

    QByteArray home() const override { return m_home; }
    QList<Checksum::Kind> checksumKinds() const override;
    bool isUsable() const override { return m_line.isIdle() && m_cluster->allowsAgent(); }
    QByteArray name() const override { return m_line.id(); }
    Result<Done> retire(const QByteArray &name) override { return m_line.retire(name); }

    Result<QByteArray> realPath(const QByteArray &path) override;
    Result<QByteArray> locate(const QByteArray &path) override;
    Result<QList<Result<FileEntry>>> statAll(const QByteArrayList &paths, Links links) override;
    Result<QList<Result<FolderContent>>> list(const QByteArrayList &folders) override;
    Result<qint64> freeSpace(const QByteArray &folder) override;
    Result<Done> checkWritable(const QByteArray &file) override;

    Result<qint64> read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink) override;
    Result<qint64> readRanges(const QByteArray &path, const ByteRanges &ranges, const Sink &sink) override;
    Result<QHash<QByteArray, QByteArray>> readMany(const QList<FileEntry> &files) override;
    Result<QByteArray> checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size) override;
    Result<QByteArrayList> checksumAll(Checksum::Kind kind, const QByteArrayList &paths) override;
    Result<ByteRanges> dataRanges(const QByteArray &path, ByteRange within) override;
    bool makesDeltas() const override { return true; }
    Result<Outline> outline(const QByteArray &path, const ByteRanges &ranges, qint64 usualSize) override;

    Result<std::unique_ptr<FileWriter>> write(const QByteArray &path, Opening opening, qint64 offset) override;
    Result<PathErrors> writeMany(const QByteArray &root, const QList<SmallFile> &files) override;
    Result<Done> overwrite(const QByteArray &from, const QByteArray &to) override;
    Result<Done> makeFolders(const QByteArrayList &paths, Access access) override;
    Result<PathErrors> makeLinks(const QList<FileEntry> &links) override;
    Result<PathErrors> setAttributes(const QList<FileEntry> &entries, Attributes which) override;
    Result<PathErrors> move(const QList<Move> &moves) override;
    Result<QList<bool>> canMoveInto(const QByteArray &staging, const QByteArrayList &folders) override;
    Result<Done> rename(const QByteArray &from, const QByteArray &to) override;
    Result<PathErrors> remove(const QByteArrayList &paths) override;
    Result<Done> createFile(const QByteArray &path, quint32 mode) override;
    Result<Done> replace(const QByteArray &from, const QByteArray &to) override;
    Result<Done> removeEntry(const QByteArray &path, FileEntry::Type type) override;

private:
    class Writer;
    using Answer = AgentLine::Answer;
    // What could not be done to a path.
    enum class Deed { Read, Write, WriteIn, Create, Link, Change, Rename, Delete };

    static QByteArray operand(const QByteArray &path);
    template<typename Request>
    void ask(const Request &request, const QByteArray &path)
    {
        m_line.ask(request, operand(path));
    }
    template<typename Request>
    void ask(const Request &request, const QByteArray &path, const QByteArray &other)
    {
        m_line.ask(request, QByteArray(operand(path) + '\0' + operand(other)));
    }
    // The next answer, which fails if it tells of an error.
    Result<Answer> answer(Deed deed, const QByteArray &path, const AgentLine::OnFrame &onFrame = {});
    Result<Done> confirm(Deed deed, const QByteArray &path);
    Result<PathErrors> confirmEach(Deed deed, const QByteArrayList &paths);

    QString where(const QByteArray &path) const;
    Error errorOf(Agent::Number code, Deed deed, const QByteArray &path) const;
    QString userName(quint32 user);

    void askToRead(const QByteArray &path, ByteRange range);
    Result<qint64> receive(const QByteArray &path, qint64 limit, const Sink &sink);
    void askForSum(Checksum::Kind kind, const QByteArray &path, ByteRange range);
    Result<QByteArray> receiveSum(Checksum::Kind kind, const QByteArray &path);
    void askToWrite(const QByteArray &path, Opening opening, qint64 offset);
    Result<Done> confirmWrite(const QByteArray &path, qint64 size, const QByteArray &checksum);

    const ClusterPtr m_cluster;
    const QString m_title;
    const bool m_hasRoot;
    const Checksum::Kind m_check;
    AgentLine m_line;
    QByteArray m_home;
    QHash<quint32, QString> m_users;
};

} // namespace Podhatch

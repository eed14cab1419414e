#pragma once

#include "core/containerfiles/filehelper.h"

namespace Podhatch {

// A running FileHelper, and what its greeting says about the container.
class ContainerShell : public FileHelper
{
public:
    // `title` is the container whose files these are, also when a debug container serves them.
    ContainerShell(const ClusterPtr &cluster, const ContainerRef &container, const QByteArray &mount, QString title,
                   const Worker &worker, const FileSystem::OnSilence &onSilence);

    Result<Done> greet();

    bool has(const char *tool) const { return m_tools.contains(tool); }
    Result<Done> need(std::initializer_list<const char *> tools) const;
    QList<Checksum::Kind> checksumKinds() const;
    const QByteArray &home() const { return m_home; }
    bool servesAnother() const { return !m_root.isEmpty(); }
    bool isDebugger() const { return servesAnother() && !m_servesVolume; }
    QString userName(quint32 user);

    // A path as tools get it: never like an option, with no empty part, and never climbing out of a root.
    QByteArray operand(const QByteArray &path) const;
    QByteArrayList operands(QByteArrayList paths) const;

    QString cannotRead(const QByteArray &path) const;
    QString cannotWrite(const QByteArray &path) const;
    QString where(const QByteArray &path) const;
    Error damaged(const QByteArray &path) const;

    // A call whose failure is an error that starts with `what`.
    Result<Answer> run(const Request &request, const QString &what, const FileSession::Sink &sink = {});

    // One tool with its first arguments, to be run on many paths.
    struct Batch
    {
        Request request;
        QByteArrayList paths;
    };
    static QList<QByteArrayList> inPortions(const QByteArrayList &paths); // Each fits a command line.
    // In one round trip. It splits the batches so that each has one answer.
    Result<QList<Answer>> callBatches(QList<Batch> &batches);

private:
    QString m_title;
    bool m_servesVolume;
    QByteArrayList m_tools;
    QByteArray m_root;
    QByteArray m_home;
    QHash<quint32, QString> m_users;
};

} // namespace Podhatch

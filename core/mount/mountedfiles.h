#pragma once

#include "core/mount/openfiles.h"

#include <QSet>

namespace Podhatch {

// Answers the system's requests from one folder of a FileSystem. The other side judges what may be read and written.
class MountedFiles : public Fuse::Handler
{
public:
    struct Setup
    {
        QByteArray path; // Its real one.
        FileEntry root;
        bool isReadOnly;
        QSet<QByteArray> handedOver; // If there are any, only these names show.
        MountNews news;
    };

    MountedFiles(MountLink &link, const Setup &setup);

    const OpenFiles &openFiles() const { return m_open; }

    Fuse::Answer<Fuse::Attributes> lookUp(Fuse::NodeId folder, const QByteArray &name) override;
    void forget(Fuse::NodeId node, quint64 times) override { m_nodes.forget(node, times); }
    Fuse::Answer<Fuse::Attributes> attributes(Fuse::NodeId id) override;
    Fuse::Answer<QByteArray> linkTarget(Fuse::NodeId id) override;
    Fuse::Answer<QList<Fuse::Item>> list(Fuse::NodeId folder) override;
    std::optional<qint64> freeSpace() override;

    Fuse::Answer<Fuse::Attributes> alter(Fuse::NodeId id, const Fuse::Alteration &alteration) override;
    Fuse::Answer<Fuse::Attributes> makeFile(Fuse::NodeId folder, const QByteArray &name, quint32 mode) override;
    Fuse::Answer<Fuse::Attributes> makeFolder(Fuse::NodeId folder, const QByteArray &name, quint32 mode) override;
    Fuse::Answer<Fuse::Attributes> makeLink(Fuse::NodeId folder, const QByteArray &name,
                                            const QByteArray &shown) override;
    Fuse::Refusal remove(Fuse::NodeId folder, const QByteArray &name, bool isFolder) override;
    Fuse::Refusal rename(Fuse::NodeId folder, const QByteArray &name, Fuse::NodeId newFolder, const QByteArray &newName,
                         bool mayReplace) override;

    Fuse::Answer<Fuse::HandleId> open(Fuse::NodeId id, Fuse::Opening opening) override;
    Fuse::Answer<QByteArray> read(Fuse::HandleId handle, qint64 offset, qint64 size) override;
    Fuse::Refusal write(Fuse::HandleId handle, qint64 offset, QByteArrayView bytes) override;
    Fuse::Refusal flush(Fuse::HandleId handle) override;
    Fuse::Refusal sync(Fuse::HandleId handle) override;
    void release(Fuse::HandleId handle) override { m_open.release(handle); }

private:
    using Make = std::function<Result<Done>(FileSession &, const QByteArray &path)>;

    bool handsOver() const { return !m_setup.handedOver.isEmpty(); }
    bool mayChange() const { return !m_setup.isReadOnly && m_link.allowChange(); }
    bool shows(Fuse::NodeId folder, const QByteArray &name, FileEntry::Type type) const;
    QByteArray pathIn(Fuse::NodeId folder, const QByteArray &name) const; // Empty if the folder is gone.
    Fuse::Attributes describe(const NodePtr &node) const;
    Fuse::Refusal refuse(const Error &error) const;

    Fuse::Answer<Fuse::Attributes> make(Fuse::NodeId folder, const QByteArray &name, FileEntry::Type type,
                                        const Make &work);
    Result<Done> setAttributes(const QByteArray &path, const Fuse::Alteration &alteration);
    void noteVacated(const FileEntry &file);
    void passOnOwner(const FileEntry &old, const NodePtr &heir);
    Result<Done> takeAway(const QByteArray &path, const Make &work);
    Fuse::Refusal refuseToDisplace(const QByteArray &path, const Error &error);

    MountLink &m_link;
    const Setup m_setup;
    EntryCache m_cache;
    NodeTable m_nodes;
    OpenFiles m_open;
    std::atomic<qint64> m_freeSpace = -1;
    std::mutex m_vacatedMutex;
    FileEntry m_vacated; // The last file to lose its name, by that path.
    QDeadlineTimer m_vacatedUntil;
};

} // namespace Podhatch

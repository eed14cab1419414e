#pragma once

#include <QByteArray>
#include <QList>

#include <optional>

// What the system asks of a mounted file system.
namespace Podhatch::Fuse {

// What a program is told instead of an answer. Each stands for one of the system's error numbers.
enum class Refusal {
    None,
    NotFound,
    Exists,
    NotEmpty,
    NotAllowed,
    NotPossible,
    ReadOnly,
    NoSpace,
    Busy,
    OtherDevice,
    Stale, // The file is no longer the one that was looked up. The system then looks the name up again, if it has one.
    Failed,
};

template<typename T>
struct Answer
{
    Answer(T given)
        : value(std::move(given))
    {
    }
    Answer(Refusal reason)
        : refusal(reason)
    {
    }
    explicit operator bool() const { return refusal == Refusal::None; }

    T value = {};
    Refusal refusal = Refusal::None;
};

using NodeId = quint64;
using HandleId = quint64;
constexpr NodeId rootNode = 1;

// Whatever is none of the first three shows as a socket, which no program can open or be kept waiting by.
enum class Type { File, Folder, Link, Other, Unknown };

// Every file shows as the user's own.
struct Attributes
{
    NodeId node = 0;
    Type type = Type::File;
    quint32 mode = 0;
    qint64 size = 0;
    qint64 modified = 0;
    qint64 changed = 0;
};

struct Item
{
    QByteArray name;
    Type type;
};

struct Alteration
{
    std::optional<quint32> mode;
    std::optional<qint64> size;
    std::optional<qint64> modified;
    bool isThroughHandle = false;
};

struct Opening
{
    bool writes = false;
    bool appends = false;
    bool truncates = false;
    bool isNew = false;
    bool peeks = false; // It leaves the time of access alone, as a file manager does when it only wants the type.
};

// Its calls come on several threads at once, and may block. The system holds on to a node once for each answer that
// names it in lookUp() or a make…(), until forget().
class Handler
{
public:
    virtual ~Handler() = default;

    virtual Answer<Attributes> lookUp(NodeId folder, const QByteArray &name) = 0;
    virtual void forget(NodeId node, quint64 times) = 0;
    virtual Answer<Attributes> attributes(NodeId node) = 0; // For the root, this must not wait for anything.
    virtual Answer<QByteArray> linkTarget(NodeId node) = 0;
    virtual Answer<QList<Item>> list(NodeId folder) = 0;
    virtual std::optional<qint64> freeSpace() = 0;

    virtual Answer<Attributes> alter(NodeId node, const Alteration &alteration) = 0;
    virtual Answer<Attributes> makeFile(NodeId folder, const QByteArray &name, quint32 mode) = 0;
    virtual Answer<Attributes> makeFolder(NodeId folder, const QByteArray &name, quint32 mode) = 0;
    virtual Answer<Attributes> makeLink(NodeId folder, const QByteArray &name, const QByteArray &target) = 0;
    virtual Refusal remove(NodeId folder, const QByteArray &name, bool isFolder) = 0;
    virtual Refusal rename(NodeId folder, const QByteArray &name, NodeId newFolder, const QByteArray &newName,
                           bool mayReplace) = 0;

    virtual Answer<HandleId> open(NodeId node, Opening opening) = 0;
    virtual Answer<QByteArray> read(HandleId handle, qint64 offset, qint64 size) = 0; // Less only at the end.
    virtual Refusal write(HandleId handle, qint64 offset, QByteArrayView bytes) = 0;
    virtual Refusal flush(HandleId handle) = 0; // For each close(), of which a handle may see several.
    virtual Refusal sync(HandleId handle) = 0;
    virtual void release(HandleId handle) = 0; // No program waits for this.
};

} // namespace Podhatch::Fuse

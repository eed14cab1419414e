#pragma once

#include "core/agent/noqt/packing.h"
#include "core/files/filesession.h"

#include <QQueue>
#include <QSet>

// These read what the agent sends about files. Anything in the container may have taken its place, so they trust
// nothing.
namespace Podhatch {

Error senselessAnswer();

inline QByteArrayView bytesOf(const Agent::Frame &frame)
{
    return {frame.bytes.data(), qsizetype(frame.bytes.size())};
}

// An exec's output as frames.
class AnswerReader
{
public:
    void add(const QByteArray &output);          // It leaves the last frame as it is.
    qint64 waiting() const { return m_waiting; } // Bytes that next() has not looked at.

    std::optional<Agent::Frame> next(); // Its bytes last until the next call.
    bool isBroken() const { return m_frames.isBroken(); }

private:
    AgentFiles::FrameReader m_frames;
    QQueue<QByteArray> m_output;
    qsizetype m_used = 0; // Of the first.
    qint64 m_waiting = 0;
};

FileEntry fileEntryOf(const AgentFiles::Entry &entry, const QByteArray &name);

// The answers to one call's List requests. A name that could lead out of its folder is an error.
class ListingReader
{
public:
    static constexpr qint64 mostBytes = qint64(512) << 20;

    struct Folder
    {
        QList<FileEntry> entries;
        QList<std::pair<QByteArray, Agent::Number>> unexamined; // Each name, and its error.
    };

    Result<Done> take(const Agent::Frame &frame);
    Folder finishFolder();

private:
    Folder m_folder;
    QSet<QByteArray> m_names;
    qsizetype m_count = 0;
    qint64 m_bytes = 0;
};

// Adds the answer to a FindData, which must lie in `within` and after the ranges so far.
Result<Done> addExtent(const Agent::Frame &frame, ByteRange within, ByteRanges &ranges);
// Adds the answer to a Cut.
Result<Done> addChunks(QByteArrayView records, ByteRange range, qint64 usualSize, Outline &outline);

} // namespace Podhatch

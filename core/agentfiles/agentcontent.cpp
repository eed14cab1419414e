#include "core/agentfiles/agentsession.h"
#include "core/files/filepath.h"

#include <QtEndian>

namespace Podhatch {

namespace {

constexpr qint64 growthOfSmallFile = qint64(16)
                                  << 10; // Since it was listed. One that has grown more is read by itself.
constexpr qsizetype mostChunksInCall = 1'000'000;
constexpr ByteRange wholeRange{0, qint64(AgentFiles::wholeFile)};

Agent::Number countOf(qint64 value)
{
    return Agent::Number(std::max<qint64>(value, 0));
}

Agent::Number sumKindOf(Checksum::Kind kind)
{
    if (kind == Checksum::Kind::Xxh3)
        return AgentFiles::Sum::xxh3;
    if (kind == Checksum::Kind::Crc)
        return AgentFiles::Sum::crc;
    return kind == Checksum::Kind::Md5 ? AgentFiles::Sum::md5 : 0;
}

QByteArray sumTextOf(Checksum::Kind kind, const AgentFiles::Ended &answer)
{
    if (kind == Checksum::Kind::Crc)
        return QByteArray::number(quint32(answer.digest));
    if (kind == Checksum::Kind::Md5)
        return Checksum::xxh3Text(qbswap<quint64>(answer.value)) + Checksum::xxh3Text(qbswap<quint64>(answer.digest));
    return Checksum::xxh3Text(answer.digest);
}

Result<Done> sendData(AgentLine &line, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const qsizetype size = std::min<qsizetype>(bytes.size(), AgentFiles::dataSize);
        if (Result<Done> sent = line.send(AgentFiles::Data(), bytes.first(size)); !sent)
            return sent;
        bytes = bytes.sliced(size);
    }
    return Done();
}

} // namespace

void AgentSession::askToRead(const QByteArray &path, ByteRange range)
{
    ask(AgentFiles::Read{countOf(range.offset), countOf(range.size), m_check != Checksum::Kind::None}, path);
}

Result<qint64> AgentSession::receive(const QByteArray &path, qint64 limit, const Sink &sink)
{
    Checksum sum(m_check);
    qint64 size = 0;
    const Result<Answer> answered = answer(Deed::Read, path, [&](const Agent::Frame &frame) -> Result<Done> {
        if (frame.type != AgentFiles::Data::type || (size += bytesOf(frame).size()) > limit)
            return senselessAnswer();
        sum.add(bytesOf(frame));
        return sink(bytesOf(frame));
    });
    if (!answered)
        return answered.error();
    if (answered->value != countOf(size)
        || (m_check != Checksum::Kind::None && sumTextOf(m_check, *answered) != sum.result()))
        return errorOf(Answer::damaged, Deed::Read, path);
    return size;
}

Result<qint64> AgentSession::read(const QByteArray &path, qint64 offset, qint64 limit, const Sink &sink)
{
    askToRead(path, {offset, limit});
    return receive(path, limit, sink);
}

Result<qint64> AgentSession::readRanges(const QByteArray &path, const ByteRanges &ranges, const Sink &sink)
{
    for (const ByteRange &range : ranges)
        askToRead(path, range);
    // Every answer must be read, also after the file has ended or failed.
    const Sink nowhere = [](QByteArrayView) { return Done(); };
    Result<qint64> total = qint64(0);
    bool isOver = false;
    for (const ByteRange &range : ranges) {
        const Result<qint64> size = receive(path, range.size, isOver ? nowhere : sink);
        if (!size && m_line.hasEnded())
            return size.error();
        if (isOver)
            continue;
        total = size ? Result(*total + *size) : size;
        isOver = !size || *size < range.size;
    }
    return total;
}

Result<QHash<QByteArray, QByteArray>> AgentSession::readMany(const QList<FileEntry> &files)
{
    for (const FileEntry &file : files)
        askToRead(file.name, {0, file.size + growthOfSmallFile});
    QHash<QByteArray, QByteArray> contents;
    for (const FileEntry &file : files) {
        QByteArray content;
        const Result<qint64> size = receive(file.name, file.size + growthOfSmallFile, [&content](QByteArrayView bytes) {
            content.append(bytes);
            return Done();
        });
        if (!size && m_line.hasEnded())
            return size.error();
        if (size && *size < file.size + growthOfSmallFile)
            contents.insert(file.name, content);
    }
    return contents;
}

void AgentSession::askForSum(Checksum::Kind kind, const QByteArray &path, ByteRange range)
{
    ask(AgentFiles::Sum{sumKindOf(kind), countOf(range.offset), countOf(range.size)}, path);
}

Result<QByteArray> AgentSession::receiveSum(Checksum::Kind kind, const QByteArray &path)
{
    const Result<Answer> answered = answer(Deed::Read, path);
    return answered ? Result(sumTextOf(kind, *answered)) : answered.error();
}

Result<QByteArray> AgentSession::checksum(Checksum::Kind kind, const QByteArray &path, qint64 offset, qint64 size)
{
    askForSum(kind, path, {offset, size});
    return receiveSum(kind, path);
}

Result<QByteArrayList> AgentSession::checksumAll(Checksum::Kind kind, const QByteArrayList &paths)
{
    for (const QByteArray &path : paths)
        askForSum(kind, path, wholeRange);
    QByteArrayList sums;
    for (const QByteArray &path : paths) {
        const Result<QByteArray> sum = receiveSum(kind, path);
        if (!sum && m_line.hasEnded())
            return sum.error();
        sums.append(sum ? *sum : QByteArray());
    }
    return sums;
}

Result<ByteRanges> AgentSession::dataRanges(const QByteArray &path, ByteRange within)
{
    ask(AgentFiles::FindData{countOf(within.offset), countOf(within.size), mostRanges}, path);
    ByteRanges ranges;
    const Result<Answer> answered =
        answer(Deed::Read, path, [&](const Agent::Frame &frame) { return addExtent(frame, within, ranges); });
    return answered ? Result(ranges) : answered.error();
}

Result<Outline> AgentSession::outline(const QByteArray &path, const ByteRanges &ranges, qint64 usualSize)
{
    for (const ByteRange &range : ranges)
        ask(AgentFiles::Cut{countOf(range.offset), countOf(range.size), countOf(usualSize)}, path);
    Outline chunks;
    Agent::Number error = 0;
    for (const ByteRange &range : ranges) {
        const Result<Answer> answered =
            m_line.answer({}, (mostChunksInCall - chunks.size()) * qsizetype(AgentFiles::Cut::recordSize));
        const Result<Done> added = answered ? addChunks(answered->data, range, usualSize, chunks) : answered.error();
        if (!added)
            return m_line.abandon(added.error());
        error = error != 0 ? error : answered->error;
    }
    return error == 0 ? Result(chunks) : errorOf(error, Deed::Read, path);
}

void AgentSession::askToWrite(const QByteArray &path, Opening opening, qint64 offset)
{
    using AgentFiles::Write;
    constexpr std::array openings{Write::create, Write::append, Write::appendAnywhere, Write::overwrite};
    ask(Write{openings.at(size_t(opening)), countOf(offset), m_check != Checksum::Kind::None}, path);
}

Result<Done> AgentSession::confirmWrite(const QByteArray &path, qint64 size, const QByteArray &checksum)
{
    const Result<Answer> answered = answer(Deed::Write, path);
    if (!answered)
        return answered.error();
    if (answered->value != countOf(size)
        || (m_check != Checksum::Kind::None && sumTextOf(m_check, *answered) != checksum))
        return errorOf(Answer::damaged, Deed::Write, path);
    return Done();
}

// Nothing waits for an answer until the end, but one that comes early tells of a failure.
class AgentSession::Writer : public FileWriter
{
public:
    Writer(AgentSession &session, QByteArray path, qint64 offset)
        : m_session(session)
        , m_line(session.m_line)
        , m_path(std::move(path))
        , m_size(offset)
        , m_sum(session.m_check)
    {
    }

    Result<Done> write(QByteArrayView bytes) override
    {
        m_sum.add(bytes);
        return add(bytes.size(), [&] { return sendData(m_line, bytes); });
    }

    Result<Done> skip(qint64 size) override
    {
        return add(size, [&] { return m_line.send(AgentFiles::Hole{countOf(size)}); });
    }

    Result<Done> copyFrom(const QByteArray &path, ByteRange range) override
    {
        return add(range.size, [&] {
            return m_line.send(AgentFiles::CopyFrom{countOf(range.offset), countOf(range.size)}, operand(path));
        });
    }

    Result<Done> finish() override
    {
        if (m_state)
            m_state = m_line.send(AgentFiles::Close());
        if (m_state)
            m_state = m_session.confirmWrite(m_path, m_size, m_sum.result());
        return m_state;
    }

private:
    template<typename Send>
    Result<Done> add(qint64 size, Send send)
    {
        m_size += size;
        if (m_state)
            m_state = send();
        if (m_state && m_line.hasAnswer()) {
            const Result<Done> early = m_session.confirm(Deed::Write, m_path);
            m_state = early ? m_line.abandon(senselessAnswer()) : early.error();
        }
        return m_state;
    }

    AgentSession &m_session;
    AgentLine &m_line;
    const QByteArray m_path;
    qint64 m_size;
    Checksum m_sum;
    Result<Done> m_state = Done();
};

Result<std::unique_ptr<FileWriter>> AgentSession::write(const QByteArray &path, Opening opening, qint64 offset)
{
    askToWrite(path, opening, offset);
    return std::unique_ptr<FileWriter>(std::make_unique<Writer>(*this, path, offset));
}

Result<PathErrors> AgentSession::writeMany(const QByteArray &root, const QList<SmallFile> &files)
{
    PathErrors errors;
    qsizetype asked = 0;
    // Answers that are left unread would in the end hold up the agent, and so the requests.
    for (qsizetype answered = 0; answered < files.size();) {
        const bool confirms = asked == files.size() || (answered < asked && m_line.hasAnswer());
        const SmallFile &file = files[confirms ? answered++ : asked++];
        const QByteArray path = FilePath::join(root, file.entry.name);
        Result<Done> step = Done();
        if (confirms) {
            step = confirmWrite(path, file.content.size(), Checksum::of(m_check, file.content));
        } else {
            askToWrite(path, Opening::Create, 0);
            step = sendData(m_line, file.content);
            if (step)
                step = m_line.send(AgentFiles::Close{1, file.entry.mode, Agent::Number(file.entry.modified)});
        }
        if (!step && m_line.hasEnded())
            return step.error();
        if (!step)
            errors.append({path, step.error()});
    }
    const auto grave =
        std::ranges::find_if(errors, [](const PathError &each) { return !each.error.concernsOnePath(); });
    return grave == errors.end() ? Result(errors) : grave->error;
}

// The first checksum also shows that the source can be read, before the target is emptied.
Result<Done> AgentSession::overwrite(const QByteArray &from, const QByteArray &to)
{
    const Result<FileEntry> source = stat(from, Links::Follow);
    const Result<QByteArray> before = source ? checksum(Checksum::Kind::Xxh3, from, 0, source->size) : source.error();
    if (!before)
        return before.error();
    askToWrite(to, Opening::Overwrite, 0);
    Writer writer(*this, to, 0);
    const Result<Done> copied = writer.copyFrom(from, {0, source->size});
    if (Result<Done> finished = copied ? writer.finish() : copied; !finished)
        return finished;
    if (m_check == Checksum::Kind::None)
        return checkSize(to, source->size);
    const Result<QByteArray> after = checksum(Checksum::Kind::Xxh3, to, 0, wholeRange.size);
    if (!after)
        return after.error();
    return *after == *before ? Result(Done()) : errorOf(Answer::damaged, Deed::Write, to);
}

} // namespace Podhatch

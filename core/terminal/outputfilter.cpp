#include "core/terminal/outputfilter.h"

#include <QString>

namespace Podhatch {

namespace {

constexpr int maximumParameters = 16;
constexpr int maximumDigits = 4;
constexpr qsizetype maximumSequence = 2048;

} // namespace

QByteArray OutputFilter::filter(QByteArrayView output)
{
    QString text = m_decoder(output);
    for (QChar &character : text) {
        if (character.unicode() >= 0x80 && character.unicode() < 0xa0)
            character = QChar::ReplacementCharacter;
    }
    QByteArray safe;
    safe.reserve(output.size());
    const QByteArray bytes = text.toUtf8();
    const auto isOrdinary = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\r' || byte == '\n'; };
    for (const char *at = bytes.cbegin(); at != bytes.cend();) {
        const char *end = m_state == State::Text ? std::find_if_not(at, bytes.cend(), isOrdinary) : at;
        if (end == at) {
            take(*at++, safe);
            continue;
        }
        m_repeatable = end[-1] >= ' ' ? end[-1] : '\0';
        safe.append(at, end - at);
        at = end;
    }
    return safe;
}

void OutputFilter::take(char byte, QByteArray &safe)
{
    const auto code = uchar(byte);
    if (m_state == State::String && (byte == '\a' || byte == '\x1b')) {
        // libvterm 0.1 crashes on a device control string that it does not know, so none reaches it.
        if (m_sequence.startsWith("\x1b]"))
            m_commands.append(m_sequence.sliced(2));
        m_state = State::Text;
        if (byte == '\a')
            return;
    }

    if (byte == '\x1b') {
        m_state = State::Escape;
        m_sequence = "\x1b";
    } else if (byte == '\x18' || byte == '\x1a') {
        m_state = State::Text;
    } else if (code < 0x20 || code == 0x7f) {
        if (m_state != State::String && code != 0 && code != 0x7f)
            safe += byte;
        m_sets.isShifted = code == 0x0e || (m_sets.isShifted && code != 0x0f);
    } else if (m_state == State::Text) {
        m_repeatable = code < 0x80 ? byte : '\0';
        safe += byte;
    } else if (m_state == State::String) {
        if (m_sequence.size() < maximumSequence)
            m_sequence += byte;
    } else if (code >= 0x80 || m_sequence.size() >= maximumSequence) {
        if (code < 0x80)
            m_state = State::Text;
    } else if (m_state == State::Parameters) {
        takeParameter(byte, safe);
    } else if (m_sequence += byte; QByteArrayView("[]PX^_").contains(byte)) {
        // After an intermediate these mean nothing, but libvterm would start a sequence unseen by us.
        if (m_sequence.size() > 2)
            m_state = State::Text;
        else
            m_state = byte == '[' ? State::Parameters : State::String;
        m_parameters = 1;
        m_digits = 0;
    } else if (code >= 0x30) {
        endSequence(safe);
    }
}

void OutputFilter::takeParameter(char byte, QByteArray &safe)
{
    if (byte == ';' || byte == ':') {
        m_digits = 0;
        m_parameters = std::min(m_parameters + 1, maximumParameters + 1);
    } else if (byte >= '0' && byte <= '9' && (m_digits > 0 || byte != '0')) {
        m_digits = std::min(m_digits + 1, maximumDigits + 1);
    }
    const bool isFinal = byte >= 0x40;
    if (isFinal || (m_parameters <= maximumParameters && m_digits <= maximumDigits))
        m_sequence += byte;
    // libvterm's own REP never ends if what it last drew had no width.
    if (byte == 'b') {
        safe.append(m_repeatable ? std::clamp(m_sequence.sliced(2).chopped(1).toInt(), 1, 1000) : 0, m_repeatable);
        m_state = State::Text;
    } else if (isFinal) {
        endSequence(safe);
    }
}

void OutputFilter::followCharacterSets(QByteArray &safe)
{
    const QByteArrayView sequence = QByteArrayView(m_sequence).sliced(std::min<qsizetype>(m_sequence.size(), 1));
    if (sequence.startsWith('(')) {
        m_sets.first = sequence.back();
    } else if (sequence.startsWith(')')) {
        m_sets.second = sequence.back();
    } else if (sequence == "n" || sequence == "o") {
        m_sets.isShifted = true;
    } else if (sequence == "c") {
        m_sets = m_savedSets = {};
    } else if (sequence == "7") {
        m_savedSets = m_sets;
    } else if (sequence == "8" && m_sets != m_savedSets) {
        m_sets = m_savedSets;
        safe += QByteArray("\x1b(") + m_sets.first + "\x1b)" + m_sets.second + (m_sets.isShifted ? '\x0e' : '\x0f');
    }
}

void OutputFilter::endSequence(QByteArray &safe)
{
    if (m_sequence == clearScrollback)
        m_commands.append(m_sequence);
    else if (m_sequence == "\x1b[?3h"
             || m_sequence == "\x1b[?3l") // Asking for 80 or 132 columns also clears the screen.
        safe += "\x1b[r\x1b[2J\x1b[H";
    else
        safe += m_sequence;
    followCharacterSets(safe);
    // A restored cursor may lie outside a screen that has shrunk. Any control sequence pulls it back in.
    if (m_sequence.size() > 1 && m_sequence.endsWith('8') && m_state == State::Escape)
        safe += "\x1b[0n";
    m_state = State::Text;
}

} // namespace Podhatch

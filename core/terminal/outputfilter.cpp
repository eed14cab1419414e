#include "core/terminal/outputfilter.h"

#include "core/terminal/characters.h"

#include <QString>

#include <bit>

namespace Podhatch {

namespace {

constexpr int maximumParameters = 16;
constexpr int maximumDigits = 4;
constexpr qsizetype maximumSequence = 2048;

// Whether text is faint after "select graphic rendition" with these parameters.
bool isFaintAfter(QByteArrayView parameters, bool isFaint)
{
    // It gives -1 for a parameter with parts, as in 38:5:2.
    const auto next = [&parameters] {
        int value = 0;
        qsizetype at = 0;
        for (; at < parameters.size() && parameters[at] != ';'; ++at) {
            const bool isDigit = parameters[at] >= '0' && parameters[at] <= '9';
            value = isDigit && value >= 0 ? std::min(value * 10 + (parameters[at] - '0'), 9999) : -1;
        }
        parameters = parameters.sliced(std::min(at + 1, parameters.size()));
        return value;
    };
    if (!parameters.isEmpty() && (parameters.front() > ';' || parameters.back() < '0'))
        return isFaint; // Another command that ends in "m".
    const bool endsInReset = parameters.isEmpty() || parameters.endsWith(';');
    while (!parameters.isEmpty()) {
        const int code = next();
        if (code == 0 || code == 2 || code == 22) {
            isFaint = code == 2;
        } else if (code == 38 || code == 48 || code == 58) {
            const int palette = next();
            for (int part = 0; part < (palette == 2 ? 3 : int(palette == 5)); ++part)
                next();
        }
    }
    return isFaint && !endsInReset;
}

} // namespace

QByteArray OutputFilter::filter(QByteArrayView output)
{
    const QString text = m_decoder(output);
    QByteArray safe;
    safe.reserve(output.size());
    const QByteArray bytes = text.toUtf8();
    const auto isOrdinary = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\r' || byte == '\n'; };
    for (const char *at = bytes.cbegin(); at != bytes.cend();) {
        const char *end = m_state == State::Text ? std::find_if_not(at, bytes.cend(), isOrdinary) : at;
        if (end != at) {
            m_repeatable = end[-1] >= ' ' ? end[-1] : '\0';
            safe.append(at, end - at);
            at = end;
        } else if (m_state == State::Text && uchar(*at) >= 0xc0) {
            at = takeCharacter(at, safe);
        } else {
            take(*at++, safe);
        }
    }
    return safe;
}

OutputFilter::Aside OutputFilter::takeAside()
{
    const Aside aside = m_asides.front();
    m_asides.pop_front();
    return aside;
}

void OutputFilter::setAside(Aside aside, QByteArray &safe)
{
    m_asides.push_back(aside);
    safe += asideMarker;
}

void OutputFilter::setFaint(bool isFaint, QByteArray &safe)
{
    if (std::exchange(m_isFaint, isFaint) != isFaint)
        setAside({isFaint ? Aside::Kind::Faint : Aside::Kind::NotFaint}, safe);
}

// One of several bytes, which the decoder has found whole. libvterm would lose a mark that comes late at the end of a
// row, or after five others.
const char *OutputFilter::takeCharacter(const char *at, QByteArray &safe)
{
    const int size = std::countl_one(uchar(*at));
    char32_t code = uchar(*at) & (0x7fU >> size);
    for (int index = 1; index < size; ++index)
        code = code << 6 | (uchar(at[index]) & 0x3fU);
    if (code < 0xa0) // A C1 code shows as the replacement character.
        safe += "\xef\xbf\xbd";
    else if (Characters::isMark(code))
        setAside({Aside::Kind::Mark, code}, safe);
    else if (Characters::isRecentEmoji(code))
        setAside({Aside::Kind::WideCharacter, code}, safe);
    else
        safe.append(at, size);
    m_repeatable = '\0';
    return at + size;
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
        m_repeatable = byte;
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
    const QByteArrayView sequence = QByteArrayView(m_sequence).sliced(std::min<qsizetype>(m_sequence.size(), 1));
    const bool isCursorMode = sequence.size() == 7 && (sequence.startsWith("[?1048") || sequence.startsWith("[?1049"));
    if (sequence == "7" || (isCursorMode && sequence.endsWith('h'))) {
        m_savedFaint = m_isFaint;
        setAside({Aside::Kind::SaveCursor}, safe);
    }

    if (sequence == "[3J")
        setAside({Aside::Kind::ClearScrollback}, safe);
    else if (sequence == "[?3h" || sequence == "[?3l") // Asking for 80 or 132 columns also clears the screen.
        safe += "\x1b[r\x1b[2J\x1b[H";
    else if (sequence == "[!p") // libvterm 0.1 does not recognise it.
        setAside({Aside::Kind::SoftReset}, safe);
    else
        safe += m_sequence;
    followCharacterSets(safe);
    // A restored cursor may lie outside a screen that has shrunk. Any control sequence pulls it back in.
    if (sequence.endsWith('8') && m_state == State::Escape)
        safe += "\x1b[0n";

    if (sequence.endsWith('m') && m_state == State::Parameters) {
        setFaint(isFaintAfter(sequence.sliced(1).chopped(1), m_isFaint), safe);
    } else if (sequence == "c" || sequence == "[!p") {
        setFaint(false, safe);
    } else if (sequence == "8" || (isCursorMode && sequence.endsWith('l'))) {
        setFaint(m_savedFaint, safe);
        setAside({Aside::Kind::RestoreCursor}, safe);
    }
    m_state = State::Text;
}

} // namespace Podhatch

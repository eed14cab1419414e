#include "core/terminal/outputfilter.h"

#include <QString>

namespace Podhatch {

QByteArray OutputFilter::filter(QByteArrayView output)
{
    QString text = m_decoder(output);
    for (QChar &character : text) {
        if (character.unicode() >= 0x80 && character.unicode() < 0xa0)
            character = QChar::ReplacementCharacter;
    }
    QByteArray bytes = text.toUtf8();
    qsizetype kept = 0;
    char *data = bytes.data();
    for (qsizetype at = 0; at < bytes.size(); ++at) {
        constexpr char cancel = 0x18;
        // Repeating a character that has no width never ends.
        const bool repeatsNothing = m_state == State::Parameters && data[at] == 'b' && !m_afterPlainCharacter;
        const char byte = repeatsNothing ? cancel : data[at];
        if (admits(byte))
            data[kept++] = byte;
    }
    bytes.truncate(kept);
    return bytes;
}

bool OutputFilter::admits(char byte)
{
    constexpr int maximumParameters = 16;
    constexpr int maximumDigits = 4;
    constexpr int maximumString = 2048;
    const auto code = uchar(byte);

    if (code == 0x1b || code == 0x18 || code == 0x1a) {
        m_state = code == 0x1b ? State::Escape : State::Text;
        return true;
    }
    if (m_state == State::String && code != '\a') {
        m_length = std::min(m_length + 1, maximumString);
        return m_length < maximumString;
    }
    if (m_state == State::String)
        m_state = State::Text;
    if (code < 0x20 || code == 0x7f)
        return code != 0 && code != 0x7f;

    if (m_state == State::Text) {
        m_afterPlainCharacter = code < 0x80;
    } else if (code >= 0x80) {
        return false;
    } else if (m_state == State::Escape && code >= 0x30) {
        m_state = code == '[' ? State::Parameters : code == ']' || code == 'P' ? State::String : State::Text;
        m_parameters = 1;
        m_length = 0;
    } else if (m_state == State::Parameters && code >= 0x40) {
        m_state = State::Text;
    } else if (m_state == State::Parameters && (code == ';' || code == ':')) {
        m_length = 0;
        m_parameters = std::min(m_parameters + 1, maximumParameters + 1);
        return m_parameters <= maximumParameters;
    } else if (m_state == State::Parameters && code >= '0' && code <= '9') {
        m_length = std::min(m_length + (m_length > 0 || code != '0' ? 1 : 0), maximumDigits + 1);
        return m_parameters <= maximumParameters && m_length <= maximumDigits;
    }
    return true;
}

} // namespace Podhatch

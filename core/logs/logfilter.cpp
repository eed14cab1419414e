#include "core/logs/logfilter.h"

#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/logs/logmeaning.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr QStringView filterKeyForm = uR"([\p{L}_@$][\p{L}\p{N}_.@$/:\[\]-]*+)";
constexpr QStringView filterSignForm = u"(?:!=|>=|<=|==|[=<>])";
constexpr QStringView filterQuotedForm = uR"("(?:[^"\\]|\\.)*+")";

bool isFilterDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

QString withoutQuotes(const QString &quoted)
{
    QString value;
    for (qsizetype at = 1; at < quoted.size() - 1; ++at) {
        const bool isEscape = quoted[at] == u'\\' && (quoted[at + 1] == u'"' || quoted[at + 1] == u'\\');
        value += quoted[isEscape ? ++at : at];
    }
    return value;
}

// A * stands for anything.
QRegularExpression formOfValue(const QString &value, bool ignoresCase)
{
    QStringList parts = value.split(u'*');
    for (QString &part : parts)
        part = QRegularExpression::escape(part);
    QRegularExpression::PatternOptions options = QRegularExpression::DotMatchesEverythingOption;
    options.setFlag(QRegularExpression::CaseInsensitiveOption, ignoresCase);
    // Taking the first place where each inner part fits is enough, and saves all backtracking.
    QString form = "\\A"_L1 + parts.takeFirst();
    for (qsizetype index = 0; index < parts.size(); ++index)
        form += (index + 1 < parts.size() ? u"(?>.*?%1)"_s : u".*%1"_s).arg(parts[index]);
    return QRegularExpression(form + "\\z"_L1, options);
}

} // namespace

void LogProbe::reset(const LogBuffer::Line &line, const QString &label, const QString &cluster)
{
    m_line = line;
    m_label = label;
    m_cluster = cluster;
    m_text.reset();
    m_decoded.reset();
    m_hasFields = false;
}

bool LogProbe::mayHold(QByteArrayView bytes) const
{
    const std::string_view text(m_line.text.begin(), m_line.text.end());
    if (std::ranges::all_of(bytes, isFilterDigit))
        return text.find(std::string_view(bytes.begin(), bytes.end())) != text.npos || text.find("\\u") != text.npos;
    const auto isAlike = [](char a, char b) { return (a | 0x20) == (b | 0x20); };
    return text.find('\\') != text.npos || text.find('\x1b') != text.npos
        || std::search(text.begin(), text.end(), bytes.begin(), bytes.end(), isAlike) != text.end();
}

const LogFields &LogProbe::fields()
{
    if (!std::exchange(m_hasFields, true))
        m_fields.read(m_line.mark.shape == LogShape::Fields ? m_line.text : QByteArrayView());
    return m_fields;
}

bool LogProbe::holds(const LogPattern &pattern)
{
    if (!m_text)
        m_text = m_label + LogText::parse(m_line.text).text;
    if (pattern.matches(*m_text))
        return true;
    if (m_line.mark.shape != LogShape::Fields || !m_line.text.contains('\\'))
        return false;
    if (!m_decoded) {
        m_decoded.emplace();
        for (qsizetype index = 0; index < fields().count(); ++index)
            *m_decoded += LogText::parse(m_fields.value(index)).text + u'\n';
    }
    return pattern.matches(*m_decoded);
}

LogFilter::LogFilter(const QString &text)
{
    static const QRegularExpression word(
        uR"((!?)(/.+?/(?=\s|$)|%1%2%3(?=\s|$)|\S+))"_s.arg(filterKeyForm, filterSignForm, filterQuotedForm));
    for (const auto &match : word.globalMatch(text)) {
        if (m_terms.size() == std::numeric_limits<Terms>::digits) {
            m_problem = Tr::tr("Only the first %1 terms of a filter count.").arg(m_terms.size());
            break;
        }
        m_wanted |= Terms(match.capturedLength(1) == 0) << m_terms.size();
        m_terms.append(termOf(match.captured(2)));
    }
}

LogFilter::Term LogFilter::termOf(const QString &word)
{
    static const QRegularExpression comparison(uR"(\A(%1)(%2)(.*)\z)"_s.arg(filterKeyForm, filterSignForm));
    static const QRegularExpression quoted(QRegularExpression::anchoredPattern(filterQuotedForm));
    static const QRegularExpression literal(uR"(\A[\w ./:@+-]+\z)"_s);
    static const QHash<QString, Relation> relations{{u"="_s, Relation::Equal},    {u"=="_s, Relation::Equal},
                                                    {u"!="_s, Relation::Unequal}, {u"<"_s, Relation::Less},
                                                    {u"<="_s, Relation::AtMost},  {u">"_s, Relation::Greater},
                                                    {u">="_s, Relation::AtLeast}};

    Term term{LogPattern::phrase(word)};
    if (!term.text.problem().isEmpty())
        note(word, Tr::tr("It is no regular expression: %1.").arg(term.text.problem()));
    else if (word.size() == 2 && relations.contains(word))
        note(word, Tr::tr("A comparison has no spaces, as in status>=500."));
    const QRegularExpressionMatch parts = comparison.match(word);
    if (!parts.hasMatch())
        return term;

    const Relation relation = relations.value(parts.captured(2));
    QString value = parts.captured(3);
    if (value.isEmpty()) {
        if (relation != Relation::Equal)
            note(word, Tr::tr("A value must follow %1.").arg(parts.captured(2)));
        return term;
    }
    if (value.startsWith(u'"') && !quoted.match(value).hasMatch()) {
        note(word, Tr::tr("Its value must end with a closing quote."));
        return term;
    }
    value = value.startsWith(u'"') ? withoutQuotes(value) : value;
    term.key = parts.captured(1).toUtf8();
    term.value = value.toUtf8();
    term.ignoresCase = value == value.toLower();
    term.amount = amountOf(term.value);
    term.isLiteral = term.amount ? std::ranges::all_of(term.value, isFilterDigit) : value.contains(literal);
    term.level = term.key == "level" ? levelNamed(term.value) : LogLevel::None;
    if (value.contains(u'*') || term.value.size() != value.size())
        term.form = formOfValue(value, term.ignoresCase);
    if (relation <= Relation::Unequal || term.amount || term.level != LogLevel::None)
        term.relation = relation;
    else if (term.key == "level")
        note(word, Tr::tr("The levels are trace, debug, info, warn, error and fatal."));
    else
        note(word, Tr::tr("%1 needs a number, or a duration such as 250ms.").arg(parts.captured(2)));
    return term;
}

void LogFilter::note(const QString &word, const QString &reason)
{
    if (m_problem.isEmpty())
        m_problem = Tr::tr("Looking for %1 as text. %2").arg(bounded(printable(word), 60), reason);
}

QString LogFilter::termFor(const QString &key, const QString &value)
{
    static const QRegularExpression typeable(QRegularExpression::anchoredPattern(filterKeyForm));
    static const QRegularExpression bare(uR"(\A[\w./:@+-]+\z)"_s);
    if (key.size() > 200 || !typeable.match(key).hasMatch())
        return {};
    // What does not fit on the filter's one line is left to a *.
    qsizetype size = 0;
    while (size < std::min<qsizetype>(value.size(), 200) && value[size].isPrint())
        ++size;
    QString text = size < value.size() ? value.first(size) + u'*' : value;
    if (!bare.match(text).hasMatch())
        text = u'"' + text.replace(u'\\', "\\\\"_L1).replace(u'"', "\\\""_L1) + u'"';
    return key + u'=' + text;
}

LogFilter LogFilter::among(const QStringList &contexts) const
{
    LogFilter filter = *this;
    for (Term &term : filter.m_terms) {
        term.namesContext =
            term.relation != Relation::None && term.key == "cluster"
            && std::ranges::any_of(contexts, [&term](const QString &name) { return term.equals(name.toUtf8()); });
    }
    return filter;
}

// A number, or a duration as Go writes it.
std::optional<LogFilter::Amount> LogFilter::amountOf(QByteArrayView text)
{
    static constexpr std::pair<std::string_view, double> units[]{{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"ms", 1e-3},
                                                                 {"s", 1},     {"m", 60},    {"h", 3600}};
    const auto isInNumber = [](char byte) { return (byte >= '0' && byte <= '9') || byte == '.'; };
    if (text.isEmpty() || text.size() > 40 || (!isInNumber(text.back()) && !isInNumber(text.front())))
        return {};
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber)
        return Amount{number, false};
    double seconds = 0;
    while (!text.isEmpty()) {
        const char *unit = std::ranges::find_if_not(text, isInNumber);
        const char *end = std::find_if(unit, text.end(), isInNumber);
        const double number = QByteArrayView(text.begin(), unit).toDouble(&isNumber);
        const auto *known =
            std::ranges::find(units, std::string_view(unit, end), &std::pair<std::string_view, double>::first);
        if (!isNumber || known == std::end(units))
            return {};
        seconds += number * known->second;
        text = QByteArrayView(end, text.end());
    }
    return Amount{std::round(seconds * 1e9), true};
}

bool LogFilter::Term::relates(double order) const
{
    switch (relation) {
    case Relation::Less:
        return order < 0;
    case Relation::AtMost:
        return order <= 0;
    case Relation::Greater:
        return order > 0;
    case Relation::AtLeast:
        return order >= 0;
    default:
        return (order == 0) == (relation == Relation::Equal);
    }
}

bool LogFilter::Term::equals(QByteArrayView field) const
{
    if (form)
        return form->match(QString::fromUtf8(field)).hasMatch();
    if (field.size() == value.size()
        && field.compare(value, ignoresCase ? Qt::CaseInsensitive : Qt::CaseSensitive) == 0)
        return true;
    // 1.50 is 1.5. Anything without a point may be an id, which is the same only digit for digit.
    if (!amount || (!amount->isDuration && !field.contains('.') && !value.contains('.')))
        return false;
    const std::optional<Amount> other = amountOf(field);
    return other && other->isDuration == amount->isDuration && other->value == amount->value;
}

bool LogFilter::Term::accepts(QByteArrayView field) const
{
    if (relation <= Relation::Unequal)
        return relates(equals(field) ? 0 : 1);
    const std::optional<Amount> other = amountOf(field);
    return amount && other && other->isDuration == amount->isDuration && relates(other->value - amount->value);
}

// Such a verdict is the same for a line and for its stack trace.
std::optional<bool> LogFilter::Term::judgeWithoutReading(const LogProbe &line) const
{
    if (level != LogLevel::None && line.mark().level != LogLevel::None)
        return relates(int(line.mark().level) - int(level));
    if (namesContext)
        return accepts(line.cluster().toUtf8());
    return {};
}

bool LogFilter::Term::isMetBy(LogProbe &line) const
{
    if (relation == Relation::None || line.mark().shape != LogShape::Fields)
        return line.holds(text);
    if (relation == Relation::Equal && isLiteral && !line.mayHold(value))
        return false;
    const LogFields &fields = line.fields();
    qsizetype index = fields.indexOf(key);
    if (index < 0 && (key == "msg" || key == "message"))
        index = LogRoles::of(fields).message;
    if (index < 0)
        return line.holds(text);
    // Of an array, one element must fit, but all must be unequal.
    const bool needsAll = relation == Relation::Unequal;
    for (; index >= 0; index = fields.indexOf(key, index + 1)) {
        if (accepts(fields.value(index)) != needsAll)
            return !needsAll;
    }
    return needsAll;
}

LogFilter::Terms LogFilter::termsMetBy(LogProbe &line) const
{
    Terms met = 0;
    Terms judged = 0;
    for (qsizetype index = 0; index < m_terms.size(); ++index) {
        const std::optional<bool> isMet = m_terms[index].judgeWithoutReading(line);
        judged |= Terms(isMet.has_value()) << index;
        met |= Terms(isMet.value_or(false)) << index;
    }
    if (met != (m_wanted & judged))
        return met;
    for (qsizetype index = 0; index < m_terms.size(); ++index) {
        if ((judged >> index & 1) == 0)
            met |= Terms(m_terms[index].isMetBy(line)) << index;
    }
    return met;
}

bool LogFilter::isAbout(QByteArrayView key) const
{
    return std::ranges::any_of(m_terms, [key](const Term &term) {
        return term.relation != Relation::None && LogFields::isNamed(key, term.key);
    });
}

QList<std::pair<qsizetype, qsizetype>> LogFilter::spansIn(const QString &text) const
{
    QList<std::pair<qsizetype, qsizetype>> spans;
    for (qsizetype index = 0; index < m_terms.size() && spans.size() < 200; ++index) {
        if ((m_wanted >> index & 1) != 0)
            spans += m_terms[index].text.spansIn(text);
    }
    return spans;
}

} // namespace Podhatch

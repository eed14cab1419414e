#pragma once

#include <QWidget>

class QLineEdit;

namespace Podhatch {

class TextLabel;

// A search field under some text. Its owner does the finding.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    enum class Step { Here, Next, Previous }; // Here: the text has changed, and the current match may still do.

    explicit FindBar(Step onEnter, QWidget *parent = nullptr);

    void open(const QString &text = {});
    void find(Step step);
    void setFound(bool found);
    void setCount(qsizetype position, qsizetype total); // The position is 0 if no match is the current one.
    QString text() const;
    Qt::CaseSensitivity caseSensitivity() const; // It matters once the text has a capital.

signals:
    void searched(Podhatch::FindBar::Step step);
    void closed();

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void dismiss();

    Step m_onEnter;
    QLineEdit *m_field;
    TextLabel *m_verdict;
};

} // namespace Podhatch

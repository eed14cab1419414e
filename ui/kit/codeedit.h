#pragma once

#include "ui/kit/findbar.h"
#include "ui/kit/highlighter.h"

#include <QPlainTextEdit>

namespace Podhatch {

// Plain text with line numbers, colours and indentation that carries over.
class CodeEdit : public QPlainTextEdit
{
    Q_OBJECT

public:
    explicit CodeEdit(QWidget *parent = nullptr);

    void highlightAs(const QString &fileName); // An empty name turns it off.
    QString language() const { return m_highlighter ? m_highlighter->language() : QString(); }
    void replaceText(const QString &text, const QString &fileName); // It keeps the place, and counts as unmodified.
    void setIndentsWithSpaces(bool spaces) { m_indentsWithSpaces = spaces; }
    void attach(FindBar *bar);

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool findText(const QString &text, Qt::CaseSensitivity sensitivity, FindBar::Step step); // It wraps around.
    void placeGutter();
    void paintGutter();

    QWidget *m_gutter;
    bool m_indentsWithSpaces = false;
    std::unique_ptr<Highlighter> m_highlighter;
};

} // namespace Podhatch

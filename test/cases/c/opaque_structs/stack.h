typedef struct stack stack;

stack *stack_new(void);
void stack_push(stack *, int);
int stack_pop(stack *);
int stack_size(const stack *);
